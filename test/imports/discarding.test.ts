import { expect, test } from 'vitest';
import { sweepImports } from '../../src/imports/state/sweep.ts';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { START, startLibrary } from '../support/library.ts';

/** Each is more than one step's worth. */
const HELD = { import_problems: 5000, import_absentees: 25_000, import_uploads: 20 };
const NOTHING = [0, 0, 0];

/** A previewed roster that holds as many rows as a very large one. */
async function withLargeUpload(kind) {
  const library = await startLibrary(kind);
  const { admin, execute, rows, tasks } = library;
  const { id } = (await admin.post('/imports?kind=members', 'Name\nZelda\n')).body;
  await tasks.run('imports');
  const fill = (table, columns, values) =>
    execute(`with recursive numbers (n) as
        (select 1 union all select n + 1 from numbers where n < ${HELD[table]})
      insert into ${table} (${columns}) select ${values} from numbers, imports`);
  await fill(
    'import_problems',
    'import_id, row_number, result, code, value',
    `id, n, 'added', 'TWIN_ROW', 'Zelda B'`,
  );
  await fill('import_absentees', 'import_id, member_id', 'id, 100 + n');
  const blankLine = kind === 'sqlite' ? `x'0a'` : `'\\x0a'::bytea`;
  await fill(
    'import_uploads',
    'upload, position, bytes, created_at',
    `upload, n, ${blankLine}, created_at`,
  );
  const count = async (table) => (await rows(`select count(*) as n from ${table}`))[0].n;
  const held = () => Promise.all(Object.keys(HELD).map(count));
  return { ...library, path: `/imports/${id}`, held };
}

describeEachDatabase('a large upload', (kind) => {
  test('that is discarded is gone at once for callers, and its rows go in steps', async () => {
    const { admin, database, path, held, rows } = await withLargeUpload(kind);
    const stages = [await held()];
    expect(outcome(await admin.delete(path))).toBe('204');
    stages.push(await held());
    const answers = [
      await admin.get(path),
      await admin.get(`${path}/problems`),
      await admin.put(`${path}/options`, {}),
      await admin.post(`${path}/start`),
      await admin.delete(path),
    ];
    expect(answers.map(outcome)).toEqual(Array(5).fill('404 IMPORT_NOT_FOUND'));
    expect((await admin.get('/imports')).body.items).toEqual([]);

    async function transaction(work) {
      const result = await database.transaction(work);
      stages.push(await held());
      return result;
    }
    await sweepImports({ ...database, transaction }, new Date(START));
    expect([await held(), await rows('select id from imports')]).toEqual([NOTHING, []]);
    const mostAtOnce = (table) =>
      Math.max(...stages.slice(1).map((after, step) => stages[step][table] - after[table]));
    expect([0, 1, 2].map(mostAtOnce)).toEqual([2000, 10_000, 8]);
  });

  test('that is discarded does not outlast the erasure of a member whom it may name', async () => {
    const { admin, member, path, held } = await withLargeUpload(kind);
    await admin.delete(path);
    await admin.delete(`/members/${(await member({ name: 'Zelda' })).id}`);
    expect(await held()).toEqual(NOTHING);
    expect(outcome(await admin.get(path))).toBe('404 IMPORT_NOT_FOUND');
  });

  test('that is previewed again keeps none of its old lists, and once imported no file', async () => {
    const { admin, tasks, path, held } = await withLargeUpload(kind);
    await admin.put(`${path}/options`, {});
    await tasks.run('imports');
    expect(await held()).toEqual([0, 0, HELD.import_uploads + 1]);
    await admin.post(`${path}/start`);
    await tasks.run('imports');
    expect([(await admin.get(path)).body.status, await held()]).toEqual(['done', NOTHING]);
  });
});
