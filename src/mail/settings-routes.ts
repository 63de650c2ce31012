import { problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { translator } from '../i18n/translator.ts';
import { readSettings } from '../settings/library.ts';
import { sectionRoutes } from '../settings/section-routes.ts';
import { requireAddress } from './address.ts';
import { explainFailure } from './failure.ts';
import { findMailServer, mailSection } from './settings.ts';
import { connectSmtp } from './smtp.ts';

export function mailSettingsRoutes(api: Api) {
  sectionRoutes(api, '/settings/mail', mailSection);

  api.direct('POST /settings/mail/test', async ({ body }) => {
    const { read } = api.services.database;
    const to = requireAddress('to', body.to);
    const { libraryName, language } = await readSettings(read);
    const server = await findMailServer(read);
    if (!server) throw problem('MAIL_NOT_SET_UP', 'incomplete');
    const { t } = translator(language);
    const smtp = await connectSmtp(server);
    try {
      await smtp.send({
        senderName: libraryName,
        to,
        subject: t('mail:test.subject'),
        text: t('mail:test.text'),
      });
    } catch (error) {
      throw problem('MAIL_FAILED', 'cause', { cause: explainFailure(error).reason });
    } finally {
      smtp.close();
    }
  });
}
