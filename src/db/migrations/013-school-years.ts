import type { Migration } from './spelling.ts';

export const schoolYears: Migration = ({ id, instant }) => [
  `create table school_years (
    id ${id},
    started_at ${instant} not null,
    moved integer not null,
    retired integer not null,
    undone_at ${instant}
  )`,
  `create table school_year_changes (
    school_year_id bigint not null references school_years (id),
    member_id bigint not null references members (id),
    change text not null check (change in ('moved', 'retired')),
    old_grade text,
    old_group text,
    old_number integer,
    new_grade text,
    new_group text,
    new_number integer,
    primary key (member_id, school_year_id)
  )`,
  // Those who have left come after every class on the roll.
  `update members set roll_key = '\u{10fffe}' || roll_key
    where retired_at is not null and erased_at is null`,
];
