import { findLink, redeemLink } from '../auth/links.ts';
import { digest } from '../auth/secret-tokens.ts';
import { lockAdditions } from '../codes/generation.ts';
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

/** Spends one use of a token, and gives the fields that it sets. */
export async function redeemJoinToken(tx: Db, token: string, now: Date) {
  // Joiners take turns, so a last use, or one address, admits one member.
  await lockAdditions(tx);
  const { invitation, email } = await readJoinToken(tx, token, now);
  if (email) await redeemLink(tx, 'join', token, now);
  if (!invitation) return { email };
  const { id, ...fields } = invitation;
  await tx
    .updateTable('invitations')
    .set((eb) => ({ uses: eb('uses', '+', 1) }))
    .where('id', '=', id)
    .execute();
  return { ...fields, email };
}
