import type { ReadReferenceRule } from '../../catalogue/reference.ts';
import { findBorrowers } from '../borrowers.ts';
import { readPolicy, termsFor } from './policy.ts';

/** A visitor is held to the rules for a member without a category. */
export const readReferenceRule: ReadReferenceRule = async (db, memberId) => {
  const policy = await readPolicy(db);
  if (![policy.defaultRule, ...policy.rules].some((rule) => rule.referenceOnly)) return undefined;
  const member =
    memberId === undefined ? undefined : (await findBorrowers(db, [memberId])).get(memberId);
  return (type) => termsFor(policy, member?.category ?? null, type).referenceOnly;
};
