import type { Db } from '../db/db.ts';
import type { MemberTables } from '../db/tables/members.ts';
import { orRefuse } from '../errors/problem.ts';
import { digest, newSecret } from './secret-tokens.ts';

type Purpose = MemberTables['one_time_links']['purpose'];

/** Returns the secret for a link that works once. */
export async function createLink(
  tx: Db,
  link: {
    purpose: Purpose;
    memberId?: number | undefined;
    email?: string;
    invitationHash?: string | null;
    expiresAt: Date;
    /** In place of a random one. */
    secret?: string;
  },
): Promise<string> {
  const { secret = newSecret() } = link;
  await tx
    .insertInto('one_time_links')
    .values({
      hash: digest(secret),
      purpose: link.purpose,
      member_id: link.memberId,
      email: link.email,
      invitation_hash: link.invitationHash,
      expires_at: link.expiresAt.toISOString(),
    })
    .onConflict((conflict) => conflict.column('hash').doNothing())
    .execute();
  return secret;
}

const selectLink = (db: Db, purpose: Purpose, secret: string, now: Date) =>
  db
    .selectFrom('one_time_links')
    .select(['hash', 'member_id as memberId', 'email', 'invitation_hash as invitationHash'])
    .where('hash', '=', digest(secret))
    .where('purpose', '=', purpose)
    .where('expires_at', '>', now.toISOString());

export const findLink = (...link: Parameters<typeof selectLink>) =>
  selectLink(...link).executeTakeFirst();

/** Refuses a bad link early, before slow work is spent on its request. */
export async function assertLinkWorks(...link: Parameters<typeof selectLink>) {
  orRefuse(await findLink(...link), 'LINK_INVALID');
}

export async function redeemLink(tx: Db, purpose: Purpose, secret: string, now: Date) {
  const query = selectLink(tx, purpose, secret, now).$call(tx.locking('update'));
  const { hash } = orRefuse(await query.executeTakeFirst(), 'LINK_INVALID');
  await tx.deleteFrom('one_time_links').where('hash', '=', hash).execute();
}
