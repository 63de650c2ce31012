import type { Migration } from './spelling.ts';

const loans: Migration = ({ id, ownKey, text, instant, day, startIdsAt }) => [
  `create table loans (
    id ${id},
    book_id bigint not null references books (id),
    member_id bigint references members (id),
    loaned_at ${instant} not null,
    due_on ${day} not null,
    returned_at ${instant},
    renewals integer not null default 0,
    ended_as text,
    suspended_until ${day},
    overrides text,
    borrower_grade ${text},
    borrower_group ${text},
    unique (id, book_id),
    check (member_id is not null or returned_at is not null)
  )`,
  startIdsAt('loans', 1000),
  'create index loans_book on loans (book_id, id)',
  'create index loans_member on loans (member_id, id)',
  'create index loans_time on loans (loaned_at)',
  // The rules read only these, so they cost the same however long the history is.
  'create index loans_open_member on loans (member_id, due_on) where returned_at is null',
  `create index loans_suspending on loans (member_id, suspended_until)
    where suspended_until is not null`,
  // Only for queries that compare `due_on`. Otherwise a planner that last saw no open loans would
  // go on reading all of this index to find one member's.
  `create index loans_open_due on loans (due_on, id)
    where returned_at is null and due_on is not null`,
  'create index loans_returned on loans (id) where returned_at is not null',
  'create index loans_last_return on loans (book_id, returned_at) where returned_at is not null',
  `create index loans_taken_over on loans (returned_at) where ended_as = 'taken-over'`,

  `create table active_loans (
    book_id ${ownKey},
    loan_id bigint not null unique,
    foreign key (loan_id, book_id) references loans (id, book_id)
  )`,

  `create table renewals (
    id ${id},
    loan_id bigint not null references loans (id),
    renewed_at ${instant} not null,
    due_before ${day} not null,
    due_after ${day} not null
  )`,
  'create index renewals_loan on renewals (loan_id, id)',

  `create table loan_notes (
    id ${id},
    loan_id bigint not null references loans (id),
    author_id bigint references members (id),
    text text not null,
    created_at ${instant} not null
  )`,
  'create index loan_notes_loan on loan_notes (loan_id, id)',
  'create index loan_notes_author on loan_notes (author_id)',
];

const holds: Migration = ({ id, instant, day }) => [
  `create table holds (
    id ${id},
    title_id bigint not null references titles (id),
    member_id bigint not null references members (id),
    status text not null default 'waiting'
      check (status in ('waiting', 'ready', 'fulfilled', 'cancelled', 'expired')),
    placed_at ${instant} not null,
    book_id bigint references books (id) on delete set null,
    ready_at ${instant},
    expires_on ${day},
    ended_at ${instant},
    loan_id bigint references loans (id),
    check ((ended_at is null) = (status in ('waiting', 'ready'))),
    check (status != 'ready' or (book_id is not null and expires_on is not null))
  )`,
  'create unique index holds_open on holds (member_id, title_id) where ended_at is null',
  `create unique index holds_shelf on holds (book_id) where status = 'ready'`,
  `create index holds_queue on holds (title_id, id) where status = 'waiting'`,
  // `id > 0` keeps each of these two to the list that asks for it, as with `loans_open_due`.
  'create index holds_unended on holds (id) where ended_at is null and id > 0',
  `create index holds_ready on holds (id) where status = 'ready' and id > 0`,
  'create index holds_ended on holds (status, id) where ended_at is not null',
  'create index holds_member on holds (member_id, id)',
  'create index holds_title on holds (title_id, id)',
  'create index holds_book on holds (book_id) where book_id is not null',
  'create index holds_loan on holds (loan_id) where loan_id is not null',
];

const scans: Migration = ({ id, ownKey, text, instant }) => [
  `create table idle_returns (
    book_id ${ownKey} references books (id) on delete cascade,
    scanned_at ${instant} not null
  )`,

  `create table scan_reviews (
    id ${id},
    scan text not null check (scan in ('checkout', 'return')),
    book_id bigint not null references books (id) on delete cascade,
    member_id bigint references members (id) on delete cascade,
    scanned_at ${instant} not null,
    received_at ${instant} not null
  )`,
  'create index scan_reviews_book on scan_reviews (book_id)',
  'create index scan_reviews_member on scan_reviews (member_id)',

  `create table stocktakes (
    id ${id},
    name text,
    location ${text},
    type ${text},
    call_number_from ${text},
    call_number_to ${text},
    scanned integer not null default 0,
    started_at ${instant} not null,
    finished_at ${instant},
    deleted_at ${instant}
  )`,

  `create table stocktake_scans (
    id ${id},
    stocktake_id bigint not null references stocktakes (id),
    code ${text} not null,
    book_id bigint references books (id) on delete cascade,
    finding text not null,
    scanned_at ${instant} not null
  )`,
  `create unique index stocktake_scans_book on stocktake_scans (book_id, stocktake_id)
    where book_id is not null`,
  `create unique index stocktake_scans_unknown on stocktake_scans (stocktake_id, code)
    where book_id is null`,
  'create index stocktake_scans_all on stocktake_scans (stocktake_id, id)',
  `create index stocktake_scans_odd on stocktake_scans (stocktake_id, id)
    where finding != 'expected'`,
];

export const circulation: Migration = (spelling) =>
  [loans, holds, scans].flatMap((part) => part(spelling));
