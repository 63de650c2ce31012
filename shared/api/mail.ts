import { Type } from '@sinclair/typebox';
import { MAIL_KINDS } from '../mail-kinds.ts';
import { settingsRoutes } from './editing.ts';
import { PAGING, PageOf } from './paging.ts';
import { defineRoutes } from './route.ts';
import {
  Id,
  Instant,
  MAX_ADDRESS_LENGTH,
  MaybeText,
  Nullable,
  NullByDefault,
  OneOf,
  Text,
} from './schemas.ts';

export const MAIL_STATUSES = ['waiting', 'sent', 'failed'] as const;

const PAUSE_REASONS = [
  'quota',
  'password',
  'passwordMissing',
  'sender',
  'unreachable',
  'refused',
] as const;

export type PauseReason = (typeof PAUSE_REASONS)[number];

export const MailStatus = Type.Object({
  isSetUp: Type.Boolean({ description: 'The library has named a mail server' }),
  waiting: Type.Integer(),
  paused: Nullable(
    Type.Object({
      reason: OneOf(PAUSE_REASONS),
      error: Nullable(Type.String({ description: "In the mail server's own words" })),
    }),
  ),
  nextTryAt: Nullable(Instant),
  nextNoticesAt: Nullable(Instant),
});

export const MailEntry = Type.Object({
  id: Id,
  kind: OneOf(MAIL_KINDS),
  memberId: Nullable(Id),
  memberName: MaybeText,
  status: OneOf(MAIL_STATUSES),
  attempts: Type.Integer(),
  error: Nullable(Type.String({ description: "In English, or in the mail server's own words" })),
  reason: Nullable(OneOf(['expired'])),
  createdAt: Instant,
  finishedAt: Nullable(Instant),
});

const Blankable = (maxLength: number, description: string) =>
  NullByDefault(Type.String({ maxLength }), description);

export const MAIL_SERVER = {
  host: Blankable(253, 'The SMTP server. Without one, no mail is sent'),
  port: Type.Integer({ minimum: 1, maximum: 65535, default: 587 }),
  security: { ...OneOf(['starttls', 'tls', 'none']), default: 'starttls' },
  user: Blankable(MAX_ADDRESS_LENGTH, 'Left out where the server asks for no sign-in'),
  from: Blankable(MAX_ADDRESS_LENGTH, "The sender's address"),
  replyTo: Blankable(MAX_ADDRESS_LENGTH, 'Where replies go, if not to the sender'),
};

const MailSettings = Type.Object({ ...MAIL_SERVER, hasPassword: Type.Boolean() });

export const MailFields = Type.Object({
  ...MAIL_SERVER,
  password: Type.Optional(
    Type.Union([Type.String({ maxLength: 1024 }), Type.Null()], {
      writeOnly: true,
      description: 'Left out, it stays as it is; null removes it',
    }),
  ),
});

export const MAIL_ROUTES = defineRoutes({
  'GET /mail': {
    access: 'staff',
    summary: 'List the mail of the last month, newest first',
    query: Type.Object({
      status: Type.Optional(OneOf(MAIL_STATUSES)),
      memberId: Type.Optional(Id),
      ...PAGING,
    }),
    responses: { 200: PageOf(MailEntry) },
  },
  'GET /mail/status': {
    access: 'staff',
    summary: "Tell whether mail is paused, when it is next tried, and when the day's notices go",
    responses: { 200: MailStatus },
  },
  'POST /mail/send': {
    access: 'staff',
    summary: 'End any pause, and send the waiting mail and the notices that are due',
    responses: { 202: Type.Object({}) },
    refusals: ['MAIL_NOT_SET_UP'],
  },
  'POST /mail/:id/retry': {
    access: 'staff',
    summary: 'Try to send a notice again',
    responses: { 204: null },
    refusals: ['MAIL_NOT_FOUND', 'MAIL_NOT_RETRYABLE'],
  },
  ...settingsRoutes('/settings/mail', {
    noun: 'the mail settings',
    access: 'admin',
    shown: MailSettings,
    fields: MailFields,
  }),
  'POST /settings/mail/test': {
    access: 'admin',
    summary: 'Send a test message now, and learn why if it fails',
    body: Type.Object({ to: Text(MAX_ADDRESS_LENGTH) }),
    responses: { 204: null },
    refusals: ['MAIL_NOT_SET_UP', 'MAIL_FAILED'],
  },
});
