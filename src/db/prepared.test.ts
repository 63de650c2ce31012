import { expect, test, vi } from 'vitest';
import { Db } from './db.ts';
import { prepared } from './prepared.ts';

test('a query is built once for each database, and bound anew on each call', async () => {
  const query = vi.fn(async (_statement) => ({ rows: [], changed: 0 }));
  const build = vi.fn((db, param) =>
    db
      .selectFrom('books')
      .select('id')
      .where(db.oneOf('id', param('ids')))
      .limit(param('count')),
  );
  const select = prepared(build);
  await select(new Db('sqlite', { query }), { ids: [1], count: 1 });
  await select(new Db('sqlite', { query }), { ids: [2, 3], count: 2 });
  await select(new Db('postgres', { query }), { ids: [4], count: 3 });
  expect(build).toHaveBeenCalledTimes(2);
  expect(query.mock.calls.map(([{ values }]) => values)).toEqual([
    ['[1]', 1],
    ['[2,3]', 2],
    [[4], 3],
  ]);
});
