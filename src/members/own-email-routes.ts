// An address is a way to sign in, so a member takes one only by opening a link that was sent to it.
import { checkOwnPassword, MAX_ACCOUNTS_PER_EMAIL } from '../auth/accounts.ts';
import { findLink, redeemLink } from '../auth/links.ts';
import { lockAdditions } from '../codes/generation.ts';
import { invalid, orRefuse, problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import type { MailLink } from './link-mailer.ts';
import { selectPresentOwners } from './mailed-links.ts';
import { getMember, lockMember } from './queries.ts';
import { updateMembers } from './writing.ts';

export function ownEmailRoutes(api: Api, mailLink: MailLink) {
  const { database } = api.services;

  api.direct('POST /me/email', async ({ actor: { id }, body, now }, reply) => {
    const { email, currentPassword = '' } = body;
    const { hasPassword } = await getMember(database.read, id);
    if (hasPassword)
      await checkOwnPassword(database, { id, address: reply.request.ip, now }, currentPassword);
    if (email !== null)
      return mailLink(reply, { email }, { kind: 'confirm-email', memberId: id }, now);
    if (!hasPassword) throw invalid('email', 'emailNeeded');
    await database.transaction((tx) => updateMembers(tx, [{ id, email: null }], now));
  });

  api.write('POST /me/email/confirm', async (tx, { actor: { id }, body: { token }, now }) => {
    const link = orRefuse(await findLink(tx, 'confirm-email', token, now), 'LINK_INVALID');
    // Otherwise one careless click would tie the mailbox to a stranger's account.
    if (link.memberId !== id) throw problem('FORBIDDEN', 'othersLink');
    await lockAdditions(tx);
    await lockMember(tx, id);
    await redeemLink(tx, 'confirm-email', token, now);
    // Only so many can sign in by one address, and nobody may be crowded out.
    const others = await selectPresentOwners(tx, String(link.email))
      .where('id', '!=', id)
      .execute();
    if (others.length >= MAX_ACCOUNTS_PER_EMAIL) throw invalid('email', 'emailFull');
    await updateMembers(tx, [{ id, email: link.email }], now);
    return { event: { memberId: id } };
  });
}
