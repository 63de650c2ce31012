import type { PauseReason } from '../../shared/api/mail.ts';

const MAX_REASON_LENGTH = 300;

/** Why a message was not taken, and whether the next one would fare any better. */
export interface Failure {
  /**
   * `connection`: it failed before any recipient was named. `account`: the server refused the
   * account or the sender later on. `message`: it refused this recipient or this text.
   * `unclear`: only the fate of other messages can tell.
   */
  about: 'connection' | 'account' | 'message' | 'unclear';
  /** What staff are told if the queue pauses for it. */
  cause: PauseReason;
  isPermanent: boolean;
  /** In the server's own words. */
  reason: string;
}

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map((p) => p.source).join('|'), 'i');

// Providers give 550 and 5.7.1 for every kind of refusal, so their words count beside the
// enhanced status codes of RFC 3463.
const NO_SUCH_RECIPIENT = /^\d{3}[ -]#?[45]\.1\.([1-46]|10)\b/;
const SENDING_LIMIT = anyOf(
  /^\d{3}[ -]#?[45]\.(4\.5|1\.90|7\.23[23])\b/,
  /\b(sending|sender|daily|hourly|relay|submission|message) ?(rate )?(limit|quota)/,
  /\byou have exceeded|too many (messages|e?-?mails)|e-?mails per (hour|day)/,
);
const SIGN_IN = anyOf(
  /^(432|53[0458])\b/,
  /^\d{3}[ -]#?[45]\.7\.([89]|14|57)\b/,
  /authenticat(e|ion)\b|not logged in/,
);
const SENDER = anyOf(
  /^\d{3}[ -]#?[45]\.(1\.[78]|2\.252|7\.6[04])\b/,
  /\brelay|\bsender\b|send ?as\b|\bfrom address|client host|not verified/,
);
const RECIPIENT_OR_TEXT = anyOf(
  /^\d{3}[ -]#?[45]\.(2\.[1-3]|3\.4|6\.\d)\b/,
  /mailbox|over quota|no such user|user unknown|unknown user|gr[ae]ylist|too (big|large)/,
);

function accountCause(reply: string): PauseReason | undefined {
  if (SENDING_LIMIT.test(reply)) return 'quota';
  if (SIGN_IN.test(reply)) return 'password';
  if (SENDER.test(reply)) return 'sender';
  // Exchange says "mailbox full" of the sender's own mailbox.
  return /^421\b|STOREDRV\.Submission/.test(reply) ? 'refused' : undefined;
}

function judge(command: string, code: string, reply: string): Pick<Failure, 'about' | 'cause'> {
  const aboutMessage = { about: 'message', cause: 'refused' } as const;
  // Nodemailer itself turns down an address or a size that it could not send.
  if (!reply && (code === 'EENVELOPE' || code === 'EMESSAGE')) return aboutMessage;
  const cause = accountCause(reply);
  if (command !== 'RCPT TO' && command !== 'DATA') {
    if (code === 'EAUTH') return { about: 'connection', cause: cause ?? 'password' };
    if (command === 'MAIL FROM') return { about: 'connection', cause: cause ?? 'sender' };
    return { about: 'connection', cause: reply ? (cause ?? 'refused') : 'unreachable' };
  }
  if (NO_SUCH_RECIPIENT.test(reply) && !/\bsender\b/i.test(reply)) return aboutMessage;
  if (cause) return { about: 'account', cause };
  const isPlainNo = command === 'RCPT TO' && /^(501|55[013])[ -](?!#?5\.7\.)/.test(reply);
  if (isPlainNo || RECIPIENT_OR_TEXT.test(reply)) return aboutMessage;
  return { about: 'unclear', cause: 'refused' };
}

const withoutAddresses = (text: string) => text.replace(/[^\s<]*@[^\s>]*/g, '…');

export function explainFailure(error: unknown): Failure {
  const field = (name: string) => String(Reflect.get(Object(error), name) ?? '');
  // Servers quote the recipient, who may later be erased, and whose address may hold any word.
  const reply = withoutAddresses(field('response'));
  return {
    ...judge(field('command'), field('code'), reply),
    isPermanent: !reply.startsWith('4'),
    reason: withoutAddresses(field('message')).slice(0, MAX_REASON_LENGTH),
  };
}
