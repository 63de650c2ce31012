import { expect, test } from 'vitest';
import { limitRate } from '../../src/auth/rate-limit.ts';
import { digest } from '../../src/auth/secret-tokens.ts';
import { throttled } from '../../src/auth/throttle.ts';
import { withMaintenance } from '../../src/db/maintenance.ts';
import { describeEachDatabase, emptyDatabase } from '../support/databases.ts';
import { startEmptyLibrary } from '../support/library.ts';

const now = new Date('2026-03-02T09:00:00.000Z');
const resets_at = '2026-03-02T09:10:00.000Z';
const lockedOut = { code: 'TOO_MANY_ATTEMPTS', headers: { 'retry-after': '600' } };

describeEachDatabase('the table of rate limits', (kind) => {
  test('lock-outs outlast the upgrade, and each kind is then counted in its own table', async () => {
    const db = await emptyDatabase(kind);
    const rows = ['account R1', 'joins'].map((name) => ({
      bucket: digest(name),
      failures: 100,
      resets_at,
    }));
    await withMaintenance(db, async (old) => {
      await old.migrate(6);
      await old.transaction((tx) => tx.insertInto('login_failures').values(rows).execute());
    });
    const library = await startEmptyLibrary(kind, { db, time: { now } });
    const { database } = library.services;
    const guess = (account) => throttled(database, { account, address: 'a', now }, async () => {});

    await expect(guess('R1')).rejects.toMatchObject(lockedOut);
    await expect(limitRate(database, { joins: 100 }, now)).rejects.toMatchObject(lockedOut);

    await limitRate(database, { searches: 5 }, now);
    await guess('R2');
    const count = async (table) => (await library.rows(`select 1 from ${table}`)).length;
    expect([await count('rate_limits'), await count('login_failures')]).toEqual([2 + 1, 2 + 4]);
  });
});
