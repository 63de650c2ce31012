import type { Statement } from '@lendonce/idempotency';

type Ids = readonly number[];

/** What a transaction wants to lock. A title's lock also guards its queue of holds. */
export interface Locks {
  members?: Ids;
  titles?: Ids;
  /** The titles of these holds. */
  holds?: Ids;
  /** The titles on which these members have open holds. */
  queuesOf?: Ids;
  /** These copies and their titles. */
  copies?: Ids;
  /** Every copy of each title that is locked. */
  allCopies?: boolean;
  /** In place of `copies`: keeps changes out, but lets borrows of a copy race to `active_loans`. */
  sharedCopies?: Ids;
  loans?: Ids;
}

type List = Exclude<keyof Locks, 'allCopies'>;

interface Level {
  table: string;
  strength: string;
  /** The ids that each list stands for, where `?` is the list. */
  ids: Partial<Record<List, string>>;
}

/** Foreign keys do not wait for `no key update`, so a row that points at a member can always be added. */
const ORDER: Level[] = [
  { table: 'members', strength: 'no key update', ids: { members: '?' } },
  {
    table: 'titles',
    strength: 'no key update',
    ids: {
      titles: '?',
      holds: 'array(select title_id from holds where id = any(?))',
      queuesOf: 'array(select title_id from holds where member_id = any(?) and ended_at is null)',
      copies: 'array(select title_id from books where id = any(?))',
    },
  },
  { table: 'books', strength: 'update', ids: { copies: '?' } },
  { table: 'books', strength: 'key share', ids: { sharedCopies: '?' } },
  { table: 'loans', strength: 'no key update', ids: { loans: '?' } },
];

const LISTS = [...new Set(ORDER.flatMap(({ ids }) => Object.keys(ids) as List[]))];

/** The rows of a level as SQL, if any are wanted. Each list is the parameter of its position. */
function rowsOf({ table, strength, ids }: Level, lists: List[], allCopies: boolean) {
  if (allCopies && strength === 'update') {
    return 'select id from books where title_id = any(array(select id from wanted_titles))';
  }
  const arrays = lists.flatMap(
    (list, index) => ids[list]?.replace('?', () => `$${index + 1}::bigint[]`) ?? [],
  );
  return arrays.length > 0 ? `select id from ${table} where id = any(${arrays.join(' || ')})` : '';
}

/** Selects the ids of each level. None begins before the one before it has been read to its end. */
function select(levels: Level[], lists: List[], allCopies: boolean, isLocking: boolean) {
  const parts: string[] = [];
  const columns: string[] = [];
  let after = '';
  for (const level of levels) {
    const { table, strength } = level;
    const rows = rowsOf(level, lists, allCopies);
    if (!rows) continue;
    const locking = isLocking ? `${after} order by id for ${strength}` : '';
    parts.push(`wanted_${table} as (${rows} ${locking})`);
    columns.push(`to_json(array(select id from wanted_${table})) as ${table}`);
    after = `and (select count(*) from wanted_${table}) >= 0`;
  }
  return `with ${parts.join(', ')} select ${columns.join(', ')}`;
}

const texts = new Map<string, Omit<Statement, 'values'>>();

function statement(locks: Locks, levels: Level[], isLocking: boolean): Statement {
  const { allCopies = false } = locks;
  const lists = LISTS.filter((list) => locks[list]?.length && levels.some(({ ids }) => ids[list]));
  const shape = `${lists} ${allCopies} ${isLocking}`;
  const text = texts.get(shape) ?? {
    name: `lendonce_lock_${texts.size}`,
    sql: select(levels, lists, allCopies, isLocking),
  };
  texts.set(shape, text);
  return { ...text, values: lists.map((list) => locks[list]) };
}

/**
 * PostgreSQL's one statement that takes the locks, if any are wanted. Where rows are found through
 * others, `recheck` finds them again, since a statement that has waited sees rows as they were before.
 */
export function lockStatements(wanted: Locks) {
  const has = (list: List) => Boolean(wanted[list]?.length);
  if (!LISTS.some(has)) return undefined;
  const findsTitles = has('holds') || has('queuesOf') || has('copies');
  const locks = {
    ...wanted,
    allCopies: Boolean(wanted.allCopies) && (findsTitles || has('titles')),
  };
  const found = ORDER.slice(1, locks.allCopies ? 3 : 2);
  return {
    take: statement(locks, ORDER, true),
    recheck: findsTitles || locks.allCopies ? statement(locks, found, false) : undefined,
  };
}
