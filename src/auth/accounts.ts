import { sql } from 'kysely';
import { ROLES_BY_ACCESS } from '../../shared/api/access.ts';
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
    // Staff first, so that no number of members crowds them out.
    .orderBy((account) => account('role', 'in', ROLES_BY_ACCESS.staff), 'desc')
    .orderBy('id')
    .$narrowType<{ password_hash: string }>();

type Account = Awaited<ReturnType<ReturnType<typeof selectAccounts>['execute']>>[number];

/**
 * Every account that a username may mean, in groups, the likeliest first. The password chooses
 * among them, so no card hides an address, or another card that looks like it.
 */
export async function findAccounts(db: Db, username: string): Promise<Account[][]> {
  const alike = await selectAccounts(db).where('card_key', '=', scanKey(username)).execute();
  const byEmail = await selectAccounts(db)
    .where('email', 'is not', null)
    .where(sql`lower(email)`, '=', sql`lower(${username.trim()})`)
    .limit(MAX_ACCOUNTS_PER_EMAIL)
    .execute();
  const holder = pickScanned(username, alike, (account) => account.card);
  const isOwner = (account: Account) => byEmail.some(({ id }) => id === account.id);
  const owners = byEmail.filter(({ id }) => id !== holder?.id);
  const lookalikes = alike
    .filter((account) => account !== holder && !isOwner(account))
    .slice(0, MAX_ACCOUNTS_PER_EMAIL);
  if (!holder) return [owners, lookalikes];
  return isOwner(holder) ? [[holder], owners, lookalikes] : [owners, [holder], lookalikes];
}

/** The account with this password, from the first group that has one. */
export async function matchPassword(groups: Account[][], password: string) {
  // Takes as long for a stranger as for a member, so that the time tells nobody who is one.
  if (groups.flat().length === 0) await passwords.hash(password);
  for (const accounts of groups) {
    const matches: Account[] = [];
    for (const account of accounts) {
      if (await passwords.verify(account.password_hash, password)) matches.push(account);
    }
    if (matches.length > 1) throw problem('UNAUTHENTICATED', 'sharedLogin');
    if (matches[0]) return matches[0];
  }
  return undefined;
}

/** A signed-in member's account, once they have shown that they know its password. */
export async function checkOwnPassword(
  database: Database,
  { id, address, now }: { id: number; address: string; now: Date },
  password: string,
) {
  const checked = await throttled(database, { account: `member ${id}`, address, now }, async () =>
    matchPassword([await selectAccounts(database.read).where('id', '=', id).execute()], password),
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
