import { type Static, Type } from '@sinclair/typebox';
import { MAIL_SERVER, type MailFields } from '../../shared/api/mail.ts';
import { NullByDefault, textOrNull } from '../../shared/api/schemas.ts';
import type { Db } from '../db/db.ts';
import { invalid } from '../errors/problem.ts';
import { settingsSection } from '../settings/section.ts';
import { addressOrNull } from './address.ts';
import { endPause } from './pause.ts';

const Stored = Type.Object({
  ...MAIL_SERVER,
  password: NullByDefault(Type.String(), 'Never shown'),
});

type Stored = Static<typeof Stored>;
export type MailServer = Stored & { host: string; from: string };

const section = settingsSection('mail', Stored);

const shown = ({ password, ...server }: Stored) => ({ ...server, hasPassword: password !== null });

export const mailSection = {
  read: async (db: Db) => shown(await section.read(db)),
  lock: async (tx: Db) => shown(await section.lock(tx)),
  save,
};

/** The server to send through, if the library has one. After a restore it lacks its password. */
export async function findMailServer(db: Db): Promise<MailServer | undefined> {
  const { host, from, ...rest } = await section.read(db);
  const canSignIn = !rest.user || rest.password;
  return host && from && canSignIn ? { host, from, ...rest } : undefined;
}

async function save(tx: Db, fields: Static<typeof MailFields>) {
  const host = textOrNull(fields.host);
  const user = textOrNull(fields.user);
  const from = addressOrNull('from', fields.from);
  const replyTo = addressOrNull('replyTo', fields.replyTo);
  if (host && !/^([\p{L}\p{N}._-]+|[\da-f.]*(:[\da-f.]*){2,})$/iu.test(host)) {
    throw invalid('host', 'hostName');
  }
  if (host && !from) throw invalid('from', 'required');
  const server = { ...fields, host, user, from, replyTo };
  const password = host && user ? choosePassword(await section.read(tx), server) : null;
  await endPause(tx);
  return shown(await section.save(tx, { ...server, password }));
}

/** A stored password goes only where it was meant to, or changing the host would reveal it. */
function choosePassword(before: Stored, after: Static<typeof MailFields>) {
  if (after.password !== undefined) return after.password || null;
  const isSameRoute = (['host', 'port', 'security'] as const).every((f) => before[f] === after[f]);
  if (before.password && !isSameRoute) throw invalid('password', 'passwordAgain');
  return before.password;
}
