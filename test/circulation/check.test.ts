import { expect, test } from 'vitest';
import { checkLibrary } from '../../src/cli/check-library.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { startLibrary } from '../support/library.ts';

const READY = `status = 'ready', expires_on = '2027-03-08', book_id`;

/** Each is a change that the schema allows, and the rule that it breaks. Book 1 is out; 3 is of another title. */
const DAMAGE = [
  [
    `insert into suspensions (member_id, loan_id, last_day) select member_id, id, due_on from loans`,
    'An open loan has no ending and has earned no suspension',
  ],
  [
    `insert into loans (id, book_id, loaned_at, due_on, returned_at) select 1, 2, loaned_at, due_on, loaned_at from loans;
    insert into suspensions (member_id, loan_id, last_day) values (1, 1, '2027-03-08')`,
    'A suspension is that of the borrower whose loan earned it',
  ],
  [`update loans set channel = 'post'`, 'Every loan has a known channel'],
  [
    'update loans set actor_id = 1',
    'A self-service loan names nobody but its borrower as its actor',
  ],
  [`update loans set channel = 'desk', actor_id = 999`, "A loan's actor is a member"],
  [`update books set state = 'lost' where id = 1`, 'Only a circulating book is out'],
  [`update loans set ended_as = 'lost'`, 'An open loan has no ending and has earned no suspension'],
  ['update loans set renewals = 0', 'An open loan counts every one of its renewals'],
  [`update holds set ${READY} = 3`, 'Every ready hold has a circulating copy of its title'],
  [`update holds set ${READY} = 1`, 'No book is both out and on the hold shelf'],
  ['update holds set book_id = 2', 'A waiting hold has no copy set aside'],
  [
    'update titles set deleted_at = created_at where id = 1',
    'Every open hold has its title and its member',
  ],
  [
    `update holds set status = 'fulfilled', ended_at = placed_at, loan_id = 1000`,
    "A hold was fulfilled only by its own member's loan",
  ],
];

describeEachDatabase('the check of stored rules', (kind) => {
  test('names the one rule that each kind of damage breaks', async () => {
    const library = await startLibrary(kind);
    const [reader, waiting] = [await library.member(), await library.member()];
    for (const title of ['Emma', 'Emma', 'Kim']) await library.book({ title });
    await reader.post('/loans', { bookId: 1 });
    await reader.post('/loans/1000/renew');
    await waiting.post('/holds', { titleId: 1 });
    expect(await library.faults()).toEqual([]);

    for (const [sql, rule] of DAMAGE) {
      const attempt = library.database.transaction(async (tx) => {
        for (const statement of sql.split(';')) await tx.query({ sql: statement });
        const broken = (await checkLibrary(tx)).filter(({ faults }) => faults.length > 0);
        throw new Error(`[${broken.map((result) => result.rule)}]`);
      });
      await expect(attempt).rejects.toThrow(`[${rule}]`);
    }
  });
});
