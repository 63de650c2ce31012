import type { Migration } from './spelling.ts';

// `title_id` and `loan_id` have no foreign key: they repeat what a desk sent, which may be gone.
export const refusedScans: Migration = ({ id, text, instant, day }) => [
  `create table refused_scans (
    id ${id},
    actor_id bigint references members (id),
    scan_key ${text} not null,
    scan text not null check (scan in ('checkout', 'return', 'renewal', 'undo')),
    reasons text not null,
    code text,
    book_id bigint references books (id) on delete cascade,
    title_id bigint,
    loan_id bigint,
    undoes text check (undoes in ('checkout', 'return', 'renewal')),
    member_id bigint references members (id) on delete cascade,
    unknown_card ${text},
    other_member_id bigint references members (id) on delete set null,
    due_on ${day},
    scanned_at ${instant} not null,
    received_at ${instant} not null,
    settled_at ${instant},
    unique (actor_id, scan_key)
  )`,
  'create index refused_scans_waiting on refused_scans (id) where settled_at is null',
  'create index refused_scans_book on refused_scans (book_id)',
  'create index refused_scans_member on refused_scans (member_id)',
  'create index refused_scans_other_member on refused_scans (other_member_id)',
];
