import { type Static, Type } from '@sinclair/typebox';
import type { Db } from '../db/db.ts';
import { invalid, Problem } from '../http/problem.ts';
import { entityTag } from '../http/responses.ts';
import type { CallOf } from '../http/route.ts';
import { Id } from '../http/schemas.ts';
import { readSettings } from '../settings/library.ts';
import { dayOf } from '../time/days.ts';
import { hasStatus, inGroup, MemberFilter } from './filter.ts';
import { MemberFields } from './member.ts';
import { assertMayManage } from './staff.ts';

/** More than the largest school moves up at once. */
const MAX_MEMBERS = 5000;

/** A field that is mistyped must not widen the choice to everyone. */
const STRICT = { additionalProperties: false, minProperties: 1 };

const Step = Type.Object({
  who: Type.Object(
    { ids: Type.Optional(Type.Array(Id, { maxItems: MAX_MEMBERS })), ...MemberFilter.properties },
    { ...STRICT, description: 'Members by id, or by a filter, which never picks staff' },
  ),
  set: Type.Object(
    {
      ...Type.Pick(MemberFields, [
        'grade',
        'group',
        'category',
        'expiresOn',
        'blocked',
        'blockReason',
      ]).properties,
      number: Type.Optional(Type.Null()),
      retired: Type.Optional(Type.Boolean()),
    },
    STRICT,
  ),
});

export const Steps = Type.Array(Step, { minItems: 1, maxItems: 200 });
export type Steps = Static<typeof Steps>;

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
  if (Object.keys(filter).length > 0) throw invalid('who', 'takes ids or a filter, not both');
  const found = await members.where(db.oneOf('id', ids)).execute();
  if (found.length < new Set(ids).size) throw new Problem('MEMBER_NOT_FOUND');
  return found;
}

/** Which step applies to whom. All choose before any applies, and a member's first step wins. */
export async function choose(db: Db, steps: Steps, { actor, now }: Pick<CallOf, 'actor' | 'now'>) {
  const today = dayOf(now, (await readSettings(db)).timeZone);
  const stepOf = new Map<number, number>();
  let hasAdmin = false;
  for (const [index, { who }] of steps.entries()) {
    for (const { id, role } of await findMembers(db, who, today)) {
      assertMayManage(actor, role);
      hasAdmin ||= role === 'admin';
      if (!stepOf.has(id)) stepOf.set(id, index);
    }
    if (stepOf.size > MAX_MEMBERS) {
      throw new Problem('TOO_MANY_MEMBERS', {
        detail: `One change takes at most ${MAX_MEMBERS} members.`,
      });
    }
  }
  const version = entityTag(JSON.stringify([...stepOf].sort(([a], [b]) => a - b))).slice(1, -1);
  return { stepOf, hasAdmin, version };
}
