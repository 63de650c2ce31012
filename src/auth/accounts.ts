import { sql } from 'kysely';
import { pickScanned, scanKey } from '../codes/scanning.ts';
import type { Database } from '../db/database.ts';
import type { Db } from '../db/db.ts';
import { lock } from '../db/locks.ts';
import { orRefuse, problem } from '../errors/problem.ts';
import { passwords } from './passwords.ts';
import { throttled } from './throttle.ts';

/** A family can share an address. Each account costs a slow hash, so their number is bounded. */
export const MAX_ACCOUNTS_PER_EMAIL = 10;

const selectAccounts = (db: Db) =>
  db
    .selectFrom('members')
    .select(['id', 'role', 'card', 'password_hash'])
    .where('password_hash', 'is not', null)
    .where('retired_at', 'is', null)
    .$narrowType<{ password_hash: string }>();

type Account = Awaited<ReturnType<ReturnType<typeof selectAccounts>['execute']>>[number];

/** The account with this card or, where there is none, those with this e-mail address. */
export async function findAccounts(db: Db, username: string): Promise<Account[]> {
  const alike = await selectAccounts(db).where('card_key', '=', scanKey(username)).execute();
  const byCard = pickScanned(username, alike, (account) => account.card);
  if (byCard) return [byCard];
  return selectAccounts(db)
    .where('email', 'is not', null)
    .where(sql`lower(email)`, '=', sql`lower(${username.trim()})`)
    .orderBy('id')
    .limit(MAX_ACCOUNTS_PER_EMAIL)
    .execute();
}

export async function matchPassword(accounts: Account[], password: string) {
  // Takes as long for a stranger as for a member, so that the time tells nobody who is one.
  if (accounts.length === 0) await passwords.hash(password);
  const matches: Account[] = [];
  for (const account of accounts) {
    if (await passwords.verify(account.password_hash, password)) matches.push(account);
  }
  if (matches.length <= 1) return matches[0];
  throw problem('UNAUTHENTICATED', 'sharedLogin');
}

/** A signed-in member's account, once they have shown that they know its password. */
export async function checkOwnPassword(
  database: Database,
  { id, address, now }: { id: number; address: string; now: Date },
  password: string,
) {
  const checked = await throttled(database, { account: `member ${id}`, address, now }, async () =>
    matchPassword(await selectAccounts(database.read).where('id', '=', id).execute(), password),
  );
  return orRefuse(checked, 'PASSWORD_WRONG');
}

/** The account, unless its password has changed since it was checked. */
export const lockUnchanged = (tx: Db, { id, password_hash }: Account) =>
  lock(tx, { members: [id] }, () =>
    selectAccounts(tx)
      .where('id', '=', id)
      .where('password_hash', '=', password_hash)
      .executeTakeFirst(),
  );
