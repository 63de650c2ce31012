import { type Static, Type } from '@sinclair/typebox';
import type { Db } from '../db/db.ts';
import { invalid } from '../http/problem.ts';
import { OneOf, textOrNull } from '../http/schemas.ts';
import { settingsSection } from '../settings/section.ts';
import { addressOrNull, MAX_ADDRESS_LENGTH } from './address.ts';

const Blankable = (maxLength: number, description: string) =>
  Type.Union([Type.String({ maxLength }), Type.Null()], { default: null, description });

const SERVER = {
  host: Blankable(253, 'The SMTP server. Without one, no mail is sent'),
  port: Type.Integer({ minimum: 1, maximum: 65535, default: 587 }),
  security: { ...OneOf(['starttls', 'tls', 'none']), default: 'starttls' },
  user: Blankable(MAX_ADDRESS_LENGTH, 'Left out where the server asks for no sign-in'),
  from: Blankable(MAX_ADDRESS_LENGTH, "The sender's address"),
  replyTo: Blankable(MAX_ADDRESS_LENGTH, 'Where replies go, if not to the sender'),
};

const Stored = Type.Object({ ...SERVER, password: Blankable(1024, 'Never shown') });

export const MailSettings = Type.Object({ ...SERVER, hasPassword: Type.Boolean() });

export const MailFields = Type.Object({
  ...SERVER,
  password: Type.Optional(
    Type.Union([Type.String({ maxLength: 1024 }), Type.Null()], {
      writeOnly: true,
      description: 'Left out, it stays as it is; null removes it',
    }),
  ),
});

type Stored = Static<typeof Stored>;
export type MailServer = Stored & { host: string; from: string };

const section = settingsSection('mail', Stored);

const shown = ({ password, ...server }: Stored) => ({ ...server, hasPassword: password !== null });

export const readMailSettings = async (db: Db) => shown(await section.read(db));
export const lockMailSettings = async (tx: Db) => shown(await section.lock(tx));

/** The server to send through, if the library has one. After a restore it lacks its password. */
export async function findMailServer(db: Db): Promise<MailServer | undefined> {
  const { host, from, ...rest } = await section.read(db);
  const canSignIn = !rest.user || rest.password;
  return host && from && canSignIn ? { host, from, ...rest } : undefined;
}

export async function saveMailSettings(tx: Db, fields: Static<typeof MailFields>) {
  const host = textOrNull(fields.host);
  const user = textOrNull(fields.user);
  const from = addressOrNull('from', fields.from);
  const replyTo = addressOrNull('replyTo', fields.replyTo);
  if (host && !/^([\p{L}\p{N}._-]+|[\da-f.]*(:[\da-f.]*){2,})$/iu.test(host)) {
    throw invalid('host', 'must be a name alone, such as smtp.library.example');
  }
  if (host && !from) throw invalid('from', 'is required');
  const server = { ...fields, host, user, from, replyTo };
  const password = host && user ? choosePassword(await section.read(tx), server) : null;
  return shown(await section.save(tx, { ...server, password }));
}

/** A stored password goes only where it was meant to, or changing the host would reveal it. */
function choosePassword(before: Stored, after: Static<typeof MailFields>) {
  if (after.password !== undefined) return after.password || null;
  const isSameRoute = (['host', 'port', 'security'] as const).every((f) => before[f] === after[f]);
  if (before.password && !isSameRoute) {
    throw invalid('password', 'must be given again when the host, port or security changes');
  }
  return before.password;
}
