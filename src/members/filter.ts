import { expressionBuilder } from 'kysely';
import type { MemberFilter } from '../../shared/api/members.ts';
import { textOrNull } from '../../shared/api/schemas.ts';
import type { Day } from '../db/tables/core.ts';
import type { Tables } from '../db/tables/index.ts';

const eb = expressionBuilder<Tables, 'members'>();

const COLUMNS = [
  ['grade', 'members.grade'],
  ['group', 'members.group_name'],
  ['category', 'members.category'],
] as const;

/** A condition on `members`: in this grade, group and category, where they are given. */
export const inGroup = (filter: Omit<MemberFilter, 'status'>) =>
  eb.and(
    COLUMNS.filter(([field]) => filter[field] !== undefined).map(([field, column]) => {
      const value = textOrNull(filter[field]);
      return value === null ? eb(column, 'is', null) : eb(column, '=', value);
    }),
  );

/** As `inGroup`, but a leaver is in no class: only `left` finds them by their last one. */
export function inClass(filter: Omit<MemberFilter, 'status'> & { left?: boolean }) {
  const namesClass = filter.grade !== undefined || filter.group !== undefined;
  if (filter.left === undefined && !namesClass) return inGroup(filter);
  return eb.and([inGroup(filter), eb('members.retired_at', filter.left ? 'is not' : 'is', null)]);
}

export function hasStatus(status: MemberFilter['status'], today: Day) {
  const isCurrent = eb('retired_at', 'is', null);
  const isUnexpired = eb('expires_on', 'is', null).or('expires_on', '>=', today);
  const conditions = {
    current: [isCurrent],
    active: [isCurrent, eb('blocked_at', 'is', null), isUnexpired],
    expired: [isCurrent, eb('expires_on', '<', today)],
    blocked: [isCurrent, eb('blocked_at', 'is not', null)],
    retired: [eb('retired_at', 'is not', null)],
    all: [],
  };
  return eb.and(conditions[status ?? 'current']);
}
