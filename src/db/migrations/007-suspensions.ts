import type { Migration } from './spelling.ts';

const suspensions: Migration = ({ id, instant, day }) => [
  `create table suspensions (
    id ${id},
    member_id bigint not null references members (id),
    loan_id bigint not null unique references loans (id),
    last_day ${day} not null,
    lifted_at ${instant}
  )`,
  'create index suspensions_member on suspensions (member_id, last_day)',
  `insert into suspensions (member_id, loan_id, last_day)
    select member_id, id, suspended_until from loans
    where suspended_until is not null and member_id is not null`,
  'drop index loans_suspending',
  'alter table loans drop column suspended_until',
];

// Neither column rewrites a row. The actor has no foreign key, which every borrow would pay for:
// a member's row is never deleted. A self-service loan is found by its borrower, so needs no entry.
const origins: Migration = () => [
  `alter table loans add column channel text not null default 'unknown'`,
  'alter table loans add column actor_id bigint',
  `create index loans_actor on loans (actor_id)
    where actor_id is not null and channel != 'self-service'`,
];

export const suspensionsAndOrigins: Migration = (spelling) => [
  ...suspensions(spelling),
  ...origins(spelling),
];
