import { problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { readSettings } from '../settings/library.ts';
import { sectionRoutes } from '../settings/section-routes.ts';
import { requireAddress } from './address.ts';
import {
  findMailServer,
  lockMailSettings,
  readMailSettings,
  saveMailSettings,
} from './settings.ts';
import { connectSmtp, explainFailure } from './smtp.ts';

const TEST_MESSAGE = {
  en: { subject: 'Test message', text: 'The library can send e-mail.' },
  ko: { subject: '시험 메일', text: '도서관에서 메일을 보낼 수 있습니다.' },
};

export function mailSettingsRoutes(api: Api) {
  sectionRoutes(api, '/settings/mail', {
    read: readMailSettings,
    lock: lockMailSettings,
    save: saveMailSettings,
  });

  api.direct('POST /settings/mail/test', async ({ body }) => {
    const { read } = api.services.database;
    const to = requireAddress('to', body.to);
    const { libraryName, language } = await readSettings(read);
    const server = await findMailServer(read);
    if (!server) throw problem('MAIL_NOT_SET_UP', 'incomplete');
    const smtp = await connectSmtp(server);
    try {
      await smtp.send({ senderName: libraryName, to, ...TEST_MESSAGE[language] });
    } catch (error) {
      throw problem('MAIL_FAILED', 'cause', { cause: explainFailure(error).reason });
    } finally {
      smtp.close();
    }
  });
}
