import { findLink } from '../auth/links.ts';
import { digest } from '../auth/secret-tokens.ts';
import type { Db } from '../db/db.ts';
import { orRefuse, Problem } from '../errors/problem.ts';
import { mayJoin } from './mailed-links.ts';

const findInvitation = (db: Db, hash: string, now: Date) =>
  db
    .selectFrom('invitations')
    .select(['id', 'group_name as group', 'category'])
    .where('hash', '=', hash)
    .where('expires_at', '>', now.toISOString())
    .where((eb) => eb('max_uses', 'is', null).or('uses', '<', eb.ref('max_uses')))
    .executeTakeFirst();

export const getInvitation = async (db: Db, hash: string, now: Date) =>
  orRefuse(await findInvitation(db, hash, now), 'LINK_INVALID');

/**
 * What a token lets its holder join as. It is an invitation's own, or was mailed: to an invitee, or to an address
 * of an allowed domain. Only a mailed one brings an address, since only that shows whose it is.
 */
export async function readJoinToken(db: Db, token: string, now: Date) {
  const invitation = await findInvitation(db, digest(token), now);
  if (invitation) return { invitation, email: null };
  const { email, invitationHash } = orRefuse(
    await findLink(db, 'join', token, now),
    'LINK_INVALID',
  );
  if (invitationHash) return { invitation: await getInvitation(db, invitationHash, now), email };
  if (email && (await mayJoin(db, email))) return { invitation, email };
  throw new Problem('LINK_INVALID');
}

export async function spendInvitation(tx: Db, id: number) {
  await tx
    .updateTable('invitations')
    .set((eb) => ({ uses: eb('uses', '+', 1) }))
    .where('id', '=', id)
    .execute();
}
