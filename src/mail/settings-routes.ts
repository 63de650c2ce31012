import { Type } from '@sinclair/typebox';
import type { Api } from '../http/api.ts';
import { Problem } from '../http/problem.ts';
import { Text } from '../http/schemas.ts';
import { readSettings } from '../settings/library.ts';
import { sectionRoutes } from '../settings/section-routes.ts';
import { MAX_ADDRESS_LENGTH, requireAddress } from './address.ts';
import {
  findMailServer,
  lockMailSettings,
  MailFields,
  MailSettings,
  readMailSettings,
  saveMailSettings,
} from './settings.ts';
import { connectSmtp, explainFailure } from './smtp.ts';

const TEST_MESSAGE = {
  en: { subject: 'Test message', text: 'The library can send e-mail.' },
  ko: { subject: '시험 메일', text: '도서관에서 메일을 보낼 수 있습니다.' },
};

export function mailSettingsRoutes(api: Api) {
  sectionRoutes(api, {
    url: '/settings/mail',
    noun: 'the mail settings',
    access: 'admin',
    shown: MailSettings,
    fields: MailFields,
    read: readMailSettings,
    lock: lockMailSettings,
    save: saveMailSettings,
  });

  api.direct(
    {
      route: 'POST /settings/mail/test',
      access: 'admin',
      summary: 'Send a test message now, and learn why if it fails',
      body: Type.Object({ to: Text(MAX_ADDRESS_LENGTH) }),
      responses: { 204: null },
      refusals: ['MAIL_NOT_SET_UP', 'MAIL_FAILED'],
    },
    async ({ body }, reply) => {
      const { read } = api.services.database;
      const to = requireAddress('to', body.to);
      const { libraryName, language } = await readSettings(read);
      const server = await findMailServer(read);
      if (!server) {
        const detail = 'Mail needs a server and, where that has a user, the password.';
        throw new Problem('MAIL_NOT_SET_UP', { detail });
      }
      const smtp = await connectSmtp(server);
      try {
        await smtp.send({ senderName: libraryName, to, ...TEST_MESSAGE[language] });
      } catch (error) {
        throw new Problem('MAIL_FAILED', { detail: explainFailure(error).reason });
      } finally {
        smtp.close();
      }
      return reply.code(204).send();
    },
  );
}
