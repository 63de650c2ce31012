// Shares no code with the server: it knows the clients' history and the rows, and nothing else.
import type { Operation } from './history.ts';
import type { StoredRows } from './stored-rows.ts';

export interface Finding {
  kind:
    | 'deadlock'
    | 'lost'
    | 'doubled'
    | 'unsettled'
    | 'out twice'
    | 'over the limit'
    | 'inconsistent';
  detail: string;
}

type Findings = Generator<Finding>;

function groupBy<Item>(items: Item[], keyOf: (item: Item) => number) {
  const groups = new Map<number, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

/** Each effect must be stored exactly as often as it was confirmed. A refusal confirms nothing. */
function* compare(what: string, confirmed: (string | number)[], stored: (string | number)[]) {
  const surplus = new Map<string | number, number>();
  for (const effect of stored) surplus.set(effect, (surplus.get(effect) ?? 0) + 1);
  for (const effect of confirmed) surplus.set(effect, (surplus.get(effect) ?? 0) - 1);
  for (const [effect, count] of surplus) {
    if (count === 0) continue;
    const detail = `${what} ${effect} is stored ${count > 0 ? 'more' : 'less'} often than confirmed`;
    yield { kind: count > 0 ? 'doubled' : 'lost', detail } as Finding;
  }
}

type Confirmed = (...kinds: Operation['kind'][]) => Operation[];

const targetsOf = (operations: Operation[]) => operations.map(({ target }) => target);
const idsOf = (rows: { id: number }[]) => rows.map(({ id }) => id);
const describe = ({ id, target, member }: Omit<StoredRows['holds'][number], 'ended'>) =>
  `${id} (of ${target} by ${member})`;

/** Undoing a checkout deletes the loan. Every import is undone, so none of its loans is left. */
function* compareLoans(confirmed: Confirmed, { loans, renewals }: StoredRows) {
  const erased = new Set(targetsOf(confirmed('erase member')));
  const deleted = new Set(targetsOf(confirmed('undo checkout')));
  const onLoans = (kind: Operation['kind']) =>
    targetsOf(confirmed(kind)).filter((id) => !deleted.has(id));
  const made = confirmed('borrow', 'checkout')
    .filter(({ createdId }) => !deleted.has(createdId))
    .map(({ createdId: id, target, memberId }) =>
      describe({ id, target, member: erased.has(memberId) ? null : memberId }),
    );
  yield* compare('loan', made, loans.map(describe));

  const reopened = [...onLoans('undo return'), ...onLoans('undo own return')];
  const returned = [...idsOf(loans.filter(({ ended }) => ended)), ...reopened];
  yield* compare('the return of loan', onLoans('return'), returned);
  const logged = [...renewals.map(({ loan }) => loan), ...onLoans('undo renewal')];
  yield* compare('a renewal of loan', onLoans('renew'), logged);
  const counts = loans.flatMap(({ id, renewals }) => Array<number>(renewals).fill(id));
  const counted = [...counts, ...onLoans('undo renewal')];
  yield* compare('the counting of a renewal of loan', onLoans('renew'), counted);
}

/** A hold moves with a merge, and is deleted with its title or its member. */
function* compareHolds(confirmed: Confirmed, { holds }: StoredRows) {
  const mergedInto = new Map(confirmed('merge titles').map((op) => [op.target, op.createdId]));
  const titleNow = (id: number): number =>
    mergedInto.has(id) ? titleNow(mergedInto.get(id) ?? 0) : id;
  const erased = new Set(targetsOf(confirmed('erase member')));
  const deleted = new Set(targetsOf(confirmed('delete title')));
  const made = confirmed('hold')
    .map((op) => ({ id: op.createdId, target: titleNow(op.target), member: op.memberId }))
    .filter(({ target, member }) => !deleted.has(target) && !erased.has(member));
  yield* compare('hold', made.map(describe), holds.map(describe));

  const kept = new Set(idsOf(made));
  const cancelled = targetsOf(confirmed('cancel')).filter((id) => kept.has(id));
  const restored = targetsOf(confirmed('undo cancel')).filter((id) => kept.has(id));
  const times = (id: number, ids: number[]) => ids.filter((other) => other === id).length;
  const standing = cancelled.filter((id) => times(id, cancelled) > times(id, restored));
  // A merge cancels one of a member's two holds, and tells nobody which.
  const [asked, merged] = [new Set(standing), new Set(mergedInto.values())];
  const byMember = groupBy(made, ({ member }) => member);
  const isSpare = ({ id, target, member }: (typeof holds)[number]) =>
    merged.has(target) &&
    byMember.get(member ?? 0)?.some((other) => other.id !== id && other.target === target);
  const ended = holds.filter((hold) => hold.ended && (asked.has(hold.id) || !isSpare(hold)));
  yield* compare('the cancelling of hold', cancelled, [...idsOf(ended), ...restored]);
}

/** Each request is valid, so only the lending rules may refuse it, or a deletion that came first. */
function* checkOutcomes(history: Operation[], rows: StoredRows): Findings {
  const [books, titles, holds] = [rows.books, rows.titles, rows.holds].map(
    (all) => new Set(idsOf(all)),
  );
  const present: Partial<Record<Operation['kind'], Set<number> | undefined>> = {
    ...{ borrow: books, checkout: books, 'delete book': books },
    ...{ hold: titles, 'delete title': titles, cancel: holds, 'undo cancel': holds },
  };
  for (const { kind, target, outcome, status } of history) {
    // These two name a second row, and an erasure can drop an upload.
    const mayMiss = /^(merge|edit|import) /.test(kind) || present[kind]?.has(target) === false;
    const isRefusal = status === 409 || (status === 404 && mayMiss);
    if (outcome === 'confirmed' || (outcome === 'refused' && isRefusal)) continue;
    yield { kind: 'unsettled', detail: `${kind} ${target} ended ${outcome}, status ${status}` };
  }
  for (const { id } of rows.imports) yield { kind: 'unsettled', detail: `import ${id}` };
}

function* checkRemovals(confirmed: Confirmed, rows: StoredRows): Findings {
  const [books, titles] = [new Set(idsOf(rows.books)), new Set(idsOf(rows.titles))];
  const erased = new Set(idsOf(rows.erased));
  const undone = [
    ...confirmed('delete book').filter(({ target }) => books.has(target)),
    ...confirmed('delete title', 'merge titles').filter(({ target }) => titles.has(target)),
    ...confirmed('erase member').filter(({ target }) => !erased.has(target)),
  ];
  for (const { kind, target } of undone) yield { kind: 'lost', detail: `${kind} ${target}` };
}

/**
 * A member surely has a book from the borrow's answer until its return or undoing is first sent.
 * Gives the groups in which more than `capacity` such spans overlap.
 */
function* overfull(groups: Map<number, Operation[]>, returns: Operation[], capacity: number) {
  const returnedAt = new Map(
    returns.toReversed().map(({ target, startedAt }) => [target, startedAt]),
  );
  for (const [id, borrows] of groups) {
    let ends: number[] = [];
    for (const { endedAt, createdId } of borrows.sort((a, b) => a.endedAt - b.endedAt)) {
      ends = [...ends, returnedAt.get(createdId) ?? Infinity].filter((end) => end > endedAt);
      if (ends.length > capacity) yield `${id}, at loan ${createdId}`;
    }
  }
}

function* checkActiveRows({ loans, active }: StoredRows): Findings {
  const open = loans.filter(({ ended }) => !ended).map(({ id, target }) => `${id} of ${target}`);
  const held = active.map(({ loan, book }) => `${loan} of ${book}`);
  for (const [these, those] of [
    [open, new Set(held)],
    [held, new Set(open)],
  ] as const) {
    for (const loan of these.filter((one) => !those.has(one))) {
      yield { kind: 'inconsistent', detail: `loan ${loan} is open in one table only` };
    }
  }
}

/** Everything in which the database differs from what its clients were told. */
export function* check(history: Operation[], rows: StoredRows, maxLoans: number): Findings {
  // A scan that is answered 202 waits for review, and has changed no loan.
  const effects = history.filter(
    ({ outcome, status }) => outcome === 'confirmed' && status !== 202,
  );
  const confirmed: Confirmed = (...kinds) => effects.filter(({ kind }) => kinds.includes(kind));
  yield* checkOutcomes(history, rows);
  yield* compareLoans(confirmed, rows);
  yield* compareHolds(confirmed, rows);
  yield* checkRemovals(confirmed, rows);
  yield* checkActiveRows(rows);

  const [borrows, returns] = [
    confirmed('borrow', 'checkout'),
    confirmed('return', 'undo checkout'),
  ];
  const byBook = groupBy(borrows, ({ target }) => target);
  for (const book of overfull(byBook, returns, 1)) {
    yield { kind: 'out twice', detail: `book ${book}` };
  }
  const byMember = groupBy(borrows, ({ memberId }) => memberId);
  for (const member of overfull(byMember, returns, maxLoans)) {
    yield { kind: 'over the limit', detail: `member ${member}` };
  }
}
