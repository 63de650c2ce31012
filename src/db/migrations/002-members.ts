import type { Migration } from './spelling.ts';

export const members: Migration = ({ id, ownKey, text, instant, day }) => [
  `create table members (
    id ${id},
    name ${text} not null,
    name_key ${text} not null default '',
    roll_key ${text} not null default '',
    card ${text} not null,
    card_key ${text} not null,
    email ${text},
    language text,
    role text not null default 'member' check (role in ('member', 'helper', 'librarian', 'admin')),
    password_hash text,
    category ${text},
    grade ${text},
    group_name ${text},
    number integer,
    expires_on ${day},
    blocked_at ${instant},
    block_reason text,
    retired_at ${instant},
    erased_at ${instant},
    created_at ${instant} not null
  )`,
  // The erased have no card. Given `erased_at is null`, SQLite would scan this for every filter.
  `create unique index members_card on members (upper(card)) where card != ''`,
  'create index members_card_key on members (card_key)',
  'create index members_email on members (lower(email)) where email is not null',
  'create index members_name on members (name_key, id)',
  'create index members_roll on members (roll_key, id)',
  'create index members_class on members (grade, group_name, category, retired_at)',
  'create index members_group on members (group_name, name_key, id)',
  'create index members_category on members (category, name_key, id)',
  'create index members_role on members (role, name_key, id)',
  'create index members_expiry on members (expires_on) where expires_on is not null',
  'create index members_blocked on members (name_key, id) where blocked_at is not null',
  `create index members_retired on members (name_key, id)
    where retired_at is not null and erased_at is null`,

  `create table members_to_index (member_id ${ownKey})`,

  `create table credentials (
    id ${id},
    hash ${text} not null unique,
    kind text not null,
    name text,
    created_at ${instant},
    member_id bigint not null references members (id),
    expires_at ${instant}
  )`,
  'create index credentials_member on credentials (member_id)',
  `create index credentials_tokens on credentials (id) where kind = 'token'`,

  `create table one_time_links (
    hash ${text} primary key,
    purpose text not null,
    member_id bigint references members (id),
    email ${text},
    invitation_hash ${text},
    expires_at ${instant} not null
  )`,
  'create index one_time_links_member on one_time_links (member_id)',

  `create table invitations (
    id ${id},
    hash ${text} not null unique,
    label text,
    group_name ${text},
    category ${text},
    uses integer not null default 0,
    max_uses integer,
    expires_at ${instant} not null,
    created_at ${instant} not null
  )`,

  `create table login_failures (
    bucket ${text} primary key,
    failures integer not null,
    resets_at ${instant} not null
  )`,

  // No foreign keys: an entry outlives what it is about, and ids are never reused.
  // `at` is text on both databases, as the column that a list is paged by must be.
  `create table audit_log (
    id ${id},
    at ${text} not null,
    actor_id bigint,
    action ${text} not null,
    target text,
    member_id bigint,
    loan_id bigint,
    book_id bigint,
    details text
  )`,
  'create index audit_log_time on audit_log (at, id)',
  'create index audit_log_actor on audit_log (actor_id, at, id)',
  'create index audit_log_action on audit_log (action, at, id)',
  'create index audit_log_member on audit_log (member_id, at, id) where member_id is not null',
  'create index audit_log_loan on audit_log (loan_id) where loan_id is not null',
];
