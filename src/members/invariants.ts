import type { Invariant } from '../db/invariants.ts';

export const MEMBER_INVARIANTS: Invariant[] = [
  {
    rule: 'An erased member has no details, credentials or loans',
    faults: `select id as member_id from members where erased_at is not null and (
      name != '' or card != '' or coalesce(email, password_hash, pin_hash, block_reason) is not null or
      exists (select 1 from credentials where member_id = members.id) or
      exists (select 1 from loans where member_id = members.id))`,
  },
];
