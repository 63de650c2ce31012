import { type Actor, isStaff } from '../../shared/api/access.ts';
import { batchedLookup } from '../db/batched-lookup.ts';
import type { Db } from '../db/db.ts';
import { type Params, prepared } from '../db/prepared.ts';
import { digest, newSecret } from './secret-tokens.ts';

export const SESSION_SECONDS = 14 * 24 * 60 * 60;

/** Lets secret scanners recognise a token that has leaked. */
const TOKEN_PREFIX = 'lo_';

/** Returns the cookie's value, which is stored nowhere. */
export async function createSession(
  tx: Db,
  memberId: number,
  now: Date,
  kind: 'session' | 'kiosk' = 'session',
): Promise<string> {
  const secret = newSecret();
  const expires_at = new Date(now.getTime() + SESSION_SECONDS * 1000).toISOString();
  await tx.insertOne('credentials', {
    hash: digest(secret),
    kind,
    member_id: memberId,
    expires_at,
  });
  return secret;
}

export async function createToken(
  tx: Db,
  memberId: number,
  { name, now, expiresAt }: { name?: string; now?: Date; expiresAt?: Date | undefined } = {},
): Promise<string> {
  const token = TOKEN_PREFIX + newSecret();
  await tx.insertOne('credentials', {
    hash: digest(token),
    kind: 'token',
    member_id: memberId,
    name,
    created_at: now?.toISOString(),
    expires_at: expiresAt?.toISOString(),
  });
  return token;
}

/** Ends one session or token, and says whether there was one. */
export async function revoke(tx: Db, secret: string): Promise<boolean> {
  const query = tx.deleteFrom('credentials').where('hash', '=', digest(secret));
  return (await query.executeTakeFirst()).numDeletedRows > 0;
}

/** Ends a member's sessions or tokens, and says how many. */
export async function revokeAll(tx: Db, memberId: number, what: 'sessions' | 'tokens') {
  const { numDeletedRows } = await tx
    .deleteFrom('credentials')
    .where('member_id', '=', memberId)
    .where('kind', what === 'tokens' ? '=' : '!=', 'token')
    .executeTakeFirst();
  return Number(numDeletedRows);
}

/** A new password also ends whatever was begun with the old one. */
export async function setPasswordHash(tx: Db, memberId: number, password_hash: string) {
  await tx.updateTable('members').set({ password_hash }).where('id', '=', memberId).execute();
  await revokeAll(tx, memberId, 'sessions');
  await tx.deleteFrom('one_time_links').where('member_id', '=', memberId).execute();
}

const selectHolders = prepared((db, param: Params<{ hashes: string[]; now: string }>) =>
  db
    .selectFrom('credentials')
    .select(['hash', 'kind', 'member_id'])
    .select((outer) =>
      outer
        .selectFrom('members')
        .select('role')
        .whereRef('members.id', '=', 'member_id')
        .where('retired_at', 'is', null)
        .as('role'),
    )
    .where(db.oneOf('hash', param('hashes')))
    .where((row) => row('expires_at', 'is', null).or('expires_at', '>', param('now'))),
);

/** Finds who holds a secret. Never cached, so a logout on one server holds on all at once. */
export function actorFinder(db: Db, clock: () => Date) {
  const find = batchedLookup(async (hashes: string[]) => {
    const live = await selectHolders(db, { hashes, now: clock().toISOString() });
    const byHash = new Map(live.map((row) => [row.hash, row]));
    return hashes.map((hash) => byHash.get(hash));
  });
  return async (secret: string, source: 'cookie' | 'bearer'): Promise<Actor | undefined> => {
    const holder = await find(digest(secret));
    if (!holder?.role || (holder.kind === 'token') !== (source === 'bearer')) return undefined;
    const actor = { id: holder.member_id, role: holder.role };
    if (holder.kind !== 'kiosk') return actor;
    // A kiosk lends to any card, on the authority of whoever opened it.
    return isStaff(actor) ? { ...actor, role: 'kiosk' } : undefined;
  };
}
