import { type Actor, isStaff } from '../../shared/api/access.ts';
import type { BodyOf } from '../../shared/api/types.ts';
import { MAX_ACCOUNTS_PER_EMAIL } from '../auth/accounts.ts';
import { setPasswordHash } from '../auth/credentials.ts';
import { redeemLink } from '../auth/links.ts';
import { lockAdditions } from '../codes/generation.ts';
import type { Db } from '../db/db.ts';
import { invalid, problem } from '../errors/problem.ts';
import { readJoinToken, spendInvitation } from './join-tokens.ts';
import { findLinkServer, lockPresentOwners } from './mailed-links.ts';
import { getMember } from './queries.ts';
import { addMember, updateMembers } from './writing.ts';

export interface JoinCommand extends Omit<BodyOf<'POST /join'>, 'password'> {
  passwordHash: string | undefined;
  now: Date;
}

export const needsPassword = async (db: Db, email: string | null) =>
  !(email && (await findLinkServer(db)));

const comparable = (name: string) => name.normalize().replace(/\s/g, '').toLowerCase();

/** A member who joins again keeps all that they have, and gains only what they lacked. */
async function welcomeBack(tx: Db, id: number, { passwordHash, language, now }: JoinCommand) {
  const member = await getMember(tx, id);
  if (passwordHash && !member.hasPassword) await setPasswordHash(tx, id, passwordHash);
  if (language && !member.language) await updateMembers(tx, [{ id, language }], now);
  return { id, role: member.role };
}

/** Adds a member. Whoever has shown that an address is theirs reaches its member of that name instead. */
export async function join(tx: Db, command: JoinCommand): Promise<Actor> {
  const { token, name, language, passwordHash, now } = command;
  // Joiners take turns, so a last use, or one address, admits one member.
  await lockAdditions(tx);
  const { invitation, email } = await readJoinToken(tx, token, now);
  if (!email && command.email?.trim()) throw invalid('email', 'emailUnconfirmed');
  if (!passwordHash && (await needsPassword(tx, email)))
    throw invalid('password', 'passwordNeeded');
  if (email) {
    const owners = await lockPresentOwners(tx, email);
    await redeemLink(tx, 'join', token, now);
    const own = owners.find((owner) => comparable(owner.name) === comparable(name));
    if (own && isStaff(own)) throw problem('FORBIDDEN', 'staffJoin');
    if (own) return welcomeBack(tx, own.id, command);
    if (owners.length >= MAX_ACCOUNTS_PER_EMAIL) throw invalid('email', 'emailFull');
  }
  if (invitation) await spendInvitation(tx, invitation.id);
  const { group, category } = invitation ?? {};
  const fields = { name, email, language, passwordHash, group, category };
  return { id: await addMember(tx, fields, now), role: 'member' };
}
