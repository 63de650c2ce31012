import { EventEmitter, once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { PASSWORD } from './library.ts';
import type { Stopwatch } from './stopwatch.ts';

/** An SMTP server on loopback, which announces each message's text under its recipient. */
export async function startInbox() {
  const inbox = new EventEmitter();
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 1,
    async onData(stream, { envelope }, done) {
      inbox.emit(String(envelope.rcptTo[0]?.address), (await simpleParser(stream)).text);
      done();
    },
  });
  const socket = server.listen(0, '127.0.0.1');
  await once(socket, 'listening');
  return {
    port: (socket.address() as AddressInfo).port,
    tokenFor: async (email: string) => /#token=(\S+)/.exec((await once(inbox, email))[0])?.[1],
    stop: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}

/** Everything that sends a message, or follows a link in one. */
export async function timeMail(
  admin: Stopwatch,
  inbox: Awaited<ReturnType<typeof startInbox>>,
  round: number,
) {
  const setter = admin.unrecorded();
  const server = { host: '127.0.0.1', port: inbox.port, security: 'none' };
  await setter.call('PATCH /settings', {}, { publicUrl: 'https://library.example' });
  await setter.call('PATCH /settings/mail', {}, { ...server, from: 'desk@library.example' });
  const email = `reader${round}@library.example`;
  await setter.call('POST /members', {}, { name: 'Sample Reader', email });
  const invitation = await setter.call('POST /invitations', {}, {});

  await admin.call('POST /settings/mail/test', {}, { to: email });
  const reader = await admin.visitor();
  async function askForLink(path: string, more = {}) {
    const mailed = inbox.tokenFor(email);
    await reader.call(`POST ${path}`, {}, { email, ...more });
    return mailed;
  }
  await reader.call('POST /login/link/redeem', {}, { token: await askForLink('/login/link') });
  const token = await askForLink('/password-reset');
  await reader.call('POST /links/check', {}, { purpose: 'password-reset', token });
  await reader.call('POST /password-reset/redeem', {}, { token, password: PASSWORD });
  await askForLink('/join/link', { token: invitation.token });
  await reader.call('POST /me/language', {}, { language: 'en' });
  const confirming = await askForLink('/me/email', { currentPassword: PASSWORD });
  await reader.call('POST /me/email/confirm', {}, { token: confirming });
  await admin.call('POST /mail/{id}/retry', { id: round });
}
