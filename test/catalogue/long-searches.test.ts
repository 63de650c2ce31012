import { expect, test } from 'vitest';
import { MAX_LONG_SEARCHES } from '../../src/catalogue/long-searches.ts';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { START, startLibrary } from '../support/library.ts';

describeEachDatabase('searches that read most of the catalogue', (kind) => {
  test('give the right answer, and are rate-limited for each caller but staff', async () => {
    const library = await startLibrary(kind);
    const { admin } = library;
    await admin.patch('/settings', { publicCatalogue: true });
    await library.book({ title: 'The Oldest', year: 1500 });
    await library.execute(`with recursive n (i) as (select 1 union all select i + 1 from n where i < 15000)
      insert into titles (identity, title, created_at) select 'x' || i, 'Filler', '${START}' from n`);
    await library.book({ title: 'The Newest' });
    const visitor = library.visitor();
    const long = '/titles?yearTo=1600';

    const together = await Promise.all([visitor.get(long), visitor.get(long)]);
    for (const { body } of together) expect(body.items).toMatchObject([{ title: 'The Oldest' }]);
    expect(await library.rows('select requests from rate_limits')).toEqual([{ requests: 2 }]);

    await library.execute(`update rate_limits set requests = ${MAX_LONG_SEARCHES}`);
    const refused = await visitor.get(long);
    expect([outcome(refused), refused.headers['retry-after']]).toEqual([
      '429 TOO_MANY_ATTEMPTS',
      '900',
    ]);
    expect((await visitor.get('/titles?q=oldest')).body.items).toHaveLength(1);
    for (const other of [await library.member(), admin])
      expect(outcome(await other.get(long))).toBe('200');
    expect(await library.rows('select bucket from rate_limits')).toHaveLength(2);
  });
});
