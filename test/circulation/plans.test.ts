import { expect, test } from 'vitest';
import { lendBatch } from '../../src/circulation/loans/lend.ts';
import { loadReturnFacts, returnBatch } from '../../src/circulation/loans/return.ts';
import { NO_OVERRIDES } from '../../src/circulation/overrides.ts';
import { Db } from '../../src/db/db.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { START } from '../support/library.ts';
import { openDesk } from './desk-setup.ts';

const GROWING = '(loans|active_loans|holds|renewals|idle_returns|suspensions)';

const PAST_LOANS = `with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 3000)
  insert into loans (book_id, member_id, loaned_at, due_on, returned_at)
  select books.id, 1, created_at, '2027-03-01', created_at from numbers, books where books.id = n % 3 + 1`;

/** The steps of a statement's plan that would read a growing table, or all of one of its indexes. */
const WIDE_STEPS = {
  async sqlite(tx, { sql, values }) {
    const { rows } = await tx.query({ sql: `explain query plan ${sql}`, values });
    const steps = rows.map(({ detail }) => detail);
    const isOfSubquery = (step) => steps.includes(step.replace('SCAN', 'CO-ROUTINE'));
    return steps.filter(
      (step) => new RegExp(`^SCAN ${GROWING}\\b`).test(step) && !isOfSubquery(step),
    );
  },

  async postgres(tx, { name, values }) {
    const sql = `explain (format json) execute ${name}(${values.map(() => 'null')})`;
    const steps = (node) => [node, ...(node.Plans ?? []).flatMap(steps)];
    const wide = [];
    for (const step of steps((await tx.query({ sql })).rows[0]['QUERY PLAN'][0].Plan)) {
      const index = step['Index Name'];
      if (
        !new RegExp(`^${GROWING}`).test(
          index ?? (step['Node Type'] === 'Seq Scan' && step['Relation Name']),
        )
      )
        continue;
      const first = await tx.query({
        sql: `select pg_get_indexdef('${index}'::regclass, 1, true) as name`,
      });
      if (!step['Index Cond']?.includes(`(${first.rows[0].name} `))
        wide.push(`${index} ${step['Index Cond']}`);
    }
    return wide;
  },
};

describeEachDatabase('the cost of borrowing and returning', (kind) => {
  test.for([
    ['no loans at all', 'select 1'],
    ['past loans but no open one', PAST_LOANS],
  ])('does not grow, though the planner last saw %s', async ([, history]) => {
    const desk = await openDesk(kind);
    await desk.addRule({ type: 'DVD', maxLoans: 5 });
    const [[reader, waiting], [book]] = [
      await desk.members(2),
      await desk.books(3, { type: 'DVD' }),
    ];
    await desk.execute(history);
    for (const table of [
      'loans',
      'active_loans',
      'holds',
      'renewals',
      'idle_returns',
      'suspensions',
    ]) {
      await desk.execute(`analyze ${table}`);
    }
    await desk.queue(waiting, book);

    const now = new Date(START);
    const scan = {
      bookId: book.id,
      now,
      scanned: { at: now, uncertaintyMs: 0 },
      channel: 'desk',
      actorId: desk.admin.id,
    };
    await desk.database.transaction(async (tx) => {
      const statements = [];
      const watched = new Db(kind, {
        query: (statement) => statements.push(statement) && tx.query(statement),
      });
      await lendBatch(watched, [
        {
          ...scan,
          memberId: reader.id,
          item: { kind: 'copy', bookId: book.id },
          overrides: NO_OVERRIDES,
        },
      ]);
      await returnBatch(watched, [scan, scan], await loadReturnFacts(watched, [scan, scan]));
      expect(statements.length).toBeGreaterThan(15);
      expect(statements.filter(({ name }) => !name).map(({ sql }) => sql)).toEqual(
        kind === 'postgres' ? ['savepoint locks', 'savepoint locks'] : [],
      );
      for (const statement of statements.filter(({ name }) => name)) {
        expect.soft(await WIDE_STEPS[kind](tx, statement), statement.sql).toEqual([]);
      }
    });
  });
});
