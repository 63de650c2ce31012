import type { Db } from '../db/db.ts';
import { Problem, problem } from '../errors/problem.ts';
import { findByCards, getMember } from '../members/queries.ts';

export async function memberWithCard(db: Db, card: string): Promise<number> {
  const [member] = await findByCards(db, [card]);
  if (!member) throw problem('MEMBER_NOT_FOUND', 'card', { card });
  return member.id;
}

/** A password or token for someone who has left would not work, so none is made. */
export async function presentMemberWithCard(db: Db, card: string): Promise<number> {
  const { id, retiredAt } = await getMember(db, await memberWithCard(db, card));
  if (retiredAt) throw new Problem('MEMBER_RETIRED');
  return id;
}
