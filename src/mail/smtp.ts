import type { MailServer } from './settings.ts';

const CONNECT_TIMEOUT_MS = 10_000;
const SILENCE_TIMEOUT_MS = 20_000;

export interface Message {
  senderName: string;
  to: string;
  subject: string;
  text: string;
}

/** One connection, kept open from one message to the next. */
export async function connectSmtp({ host, port, security, user, password, ...sender }: MailServer) {
  // Loaded here, so that a library without mail never pays for it.
  const { createTransport } = await import('nodemailer');
  const transport = createTransport({
    pool: true,
    maxConnections: 1,
    // Once, for a connection that was closed while idle. The outbox does the other retries.
    maxRequeues: 1,
    host,
    port,
    secure: security === 'tls',
    requireTLS: security === 'starttls',
    ignoreTLS: security === 'none',
    auth: user && password ? { user, pass: password } : undefined,
    connectionTimeout: CONNECT_TIMEOUT_MS,
    greetingTimeout: CONNECT_TIMEOUT_MS,
    dnsTimeout: CONNECT_TIMEOUT_MS,
    socketTimeout: SILENCE_TIMEOUT_MS,
  });
  return {
    send: ({ senderName, to, subject, text }: Message, messageId?: string) =>
      transport.sendMail({
        messageId,
        from: { name: senderName, address: sender.from },
        to: { name: '', address: to },
        replyTo: sender.replyTo ?? undefined,
        subject,
        text,
        // Keeps out-of-office replies away (RFC 3834).
        headers: { 'Auto-Submitted': 'auto-generated' },
      }),
    close: () => transport.close(),
  };
}

export type Smtp = Awaited<ReturnType<typeof connectSmtp>>;
