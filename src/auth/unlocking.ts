// A new password is of no use to someone who is still locked out for guessing at the old one.
import { ROLES_BY_ACCESS } from '../../shared/api/access.ts';
import { scanKey } from '../codes/scanning.ts';
import type { Db } from '../db/db.ts';
import { findAccounts } from './accounts.ts';
import { unlockAccount } from './throttle.ts';

async function usernamesOf(db: Db, id: number) {
  const member = db.selectFrom('members').select(['card', 'email']).where('id', '=', id);
  const { card, email } = await member.executeTakeFirstOrThrow();
  return email ? [card, email] : [card];
}

/** Failures count by scan key, which a card such as `0head@school.example` shares with an address. */
async function findOtherStaffKeys(db: Db, id: number) {
  const staff = await db
    .selectFrom('members')
    .select('email')
    .where('role', 'in', ROLES_BY_ACCESS.staff)
    .where('id', '!=', id)
    .where('retired_at', 'is', null)
    .execute();
  return new Set(staff.flatMap(({ email }) => (email ? scanKey(email) : [])));
}

/** A username that others answer to stays locked: a reset must buy no guesses at their passwords. */
export async function unlockMember(tx: Db, id: number) {
  await unlockAccount(tx, `member ${id}`);
  const staffKeys = await findOtherStaffKeys(tx, id);
  for (const username of await usernamesOf(tx, id)) {
    if (staffKeys.has(scanKey(username))) continue;
    const accounts = (await findAccounts(tx, username)).flat();
    if (accounts.every((account) => account.id === id)) await unlockAccount(tx, scanKey(username));
  }
}

/** Lifts every lock that could keep this member out. Only for whoever runs the server. */
export async function unlockMemberFully(tx: Db, id: number) {
  for (const username of await usernamesOf(tx, id)) await unlockAccount(tx, scanKey(username));
  // Their network address may be locked too, and nothing says which that is.
  await tx.deleteFrom('login_failures').execute();
}
