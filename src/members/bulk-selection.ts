import { MAX_MEMBERS, type Steps } from '../../shared/api/bulk-members.ts';
import type { Db } from '../db/db.ts';
import { invalid, Problem, problem } from '../errors/problem.ts';
import type { CallOf } from '../http/call.ts';
import { entityTag } from '../http/responses.ts';
import { readToday } from '../settings/library.ts';
import { hasStatus, inGroup } from './filter.ts';
import { assertMayManage } from './staff.ts';

async function findMembers(db: Db, { ids, ...filter }: Steps[number]['who'], today: string) {
  const members = db
    .selectFrom('members')
    .select(['id', 'role'])
    .where('erased_at', 'is', null)
    .limit(MAX_MEMBERS + 1);
  if (!ids) {
    return members
      .where(inGroup(filter))
      .where(hasStatus(filter.status, today))
      .where('role', 'not in', ['librarian', 'admin'])
      .execute();
  }
  if (Object.keys(filter).length > 0) throw invalid('who', 'idsOrFilter');
  const found = await members.where(db.oneOf('id', ids)).execute();
  if (found.length < new Set(ids).size) throw new Problem('MEMBER_NOT_FOUND');
  return found;
}

/** Which step applies to whom. All choose before any applies, and a member's first step wins. */
export async function choose(db: Db, steps: Steps, { actor, now }: Pick<CallOf, 'actor' | 'now'>) {
  const today = await readToday(db, now);
  const stepOf = new Map<number, number>();
  let hasAdmin = false;
  for (const [index, { who }] of steps.entries()) {
    for (const { id, role } of await findMembers(db, who, today)) {
      assertMayManage(actor, role);
      hasAdmin ||= role === 'admin';
      if (!stepOf.has(id)) stepOf.set(id, index);
    }
    if (stepOf.size > MAX_MEMBERS) throw problem('TOO_MANY_MEMBERS', 'limit', { max: MAX_MEMBERS });
  }
  const version = entityTag(JSON.stringify([...stepOf].sort(([a], [b]) => a - b))).slice(1, -1);
  return { stepOf, hasAdmin, version };
}
