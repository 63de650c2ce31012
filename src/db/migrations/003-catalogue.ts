import type { Migration } from './spelling.ts';

/** Terms arrive finished. A prefix is a field's letter and a word's first one, two or three. */
const FTS5_OPTIONS = `tokenize = "ascii tokenchars '.'", detail = none, prefix = '2 3 4'`;

const SEARCH_TABLES = {
  sqlite: [
    `create virtual table title_search
      using fts5(terms, content = '', contentless_delete = 1, ${FTS5_OPTIONS})`,
    // Merging is rationed by the pages written, so clearing out removed rows would have no bound.
    `insert into title_search (title_search, rank) values ('deletemerge', 0)`,
    // This one keeps its content, by which it can really remove an erased member's name.
    `create virtual table member_search using fts5(terms, columnsize = 0, ${FTS5_OPTIONS})`,
    `insert into member_search (member_search, rank) values ('secure-delete', 1)`,
    ...['title_search', 'member_search'].flatMap((table) => [
      // Each write asks for its share of merging. FTS5's own rations would hold a desk up for long.
      `insert into ${table} (${table}, rank) values ('automerge', 0)`,
      // Merging eight segments at a time, not four, rewrites each term less often in an import.
      `insert into ${table} (${table}, rank) values ('usermerge', 8)`,
    ]),
  ],
  postgres: ['title_search', 'member_search'].flatMap((table) => [
    `create table ${table} (id bigint primary key, terms tsvector not null)`,
    // Every search reads the whole pending list, so it is kept short.
    `create index ${table}_terms on ${table} using gin (terms) with (gin_pending_list_limit = 256)`,
  ]),
};

export const catalogue: Migration = ({ dialect, id, text, instant, bytes }) => [
  `create table covers (
    id ${id},
    content_type text not null,
    image ${bytes} not null
  )`,

  `create table titles (
    id ${id},
    identity ${text} not null,
    title ${text} not null,
    volume ${text},
    author ${text},
    isbn ${text},
    other_code ${text},
    publisher ${text},
    year integer,
    language ${text},
    subjects text,
    original_script text,
    marc text,
    cover_id bigint references covers (id),
    created_at ${instant} not null,
    deleted_at ${instant}
  )`,
  'create index titles_identity on titles (identity)',
  'create index titles_isbn on titles (isbn) where isbn is not null',
  'create index titles_language on titles (language) where language is not null',
  'create index titles_cover on titles (cover_id) where cover_id is not null',

  `create table former_identities (
    identity ${text} primary key,
    title_id bigint not null references titles (id) on delete cascade
  )`,
  'create index former_identities_title on former_identities (title_id)',

  `create table books (
    id ${id},
    title_id bigint not null references titles (id),
    barcode ${text} not null,
    barcode_key ${text} not null,
    call_number ${text},
    type ${text},
    location ${text},
    state text not null default 'circulating'
      check (state in ('circulating', 'lost', 'damaged', 'withdrawn')),
    created_at ${instant} not null,
    deleted_at ${instant}
  )`,
  // As a partial index, planners would read all of it for any query that leaves out the deleted.
  `create unique index books_barcode on books
    ((case when deleted_at is null then upper(barcode) end))`,
  'create index books_barcode_key on books (barcode_key)',
  'create index books_title on books (title_id, id)',
  'create index books_type on books (type, id) where type is not null',
  'create index books_location on books (location, id) where location is not null',
  `create index books_lost on books (id) where state = 'lost'`,
  `create index books_withdrawn on books (id) where state in ('damaged', 'withdrawn')`,

  `create table intake_entries (
    id ${id},
    isbn ${text},
    status text not null check (status in ('new', 'known', 'found', 'not-found')),
    source text,
    title_id bigint references titles (id) on delete set null,
    cover_id bigint references covers (id),
    draft text not null
  )`,
  'create index intake_entries_isbn on intake_entries (isbn)',
  'create index intake_entries_title on intake_entries (title_id)',

  ...SEARCH_TABLES[dialect],
];
