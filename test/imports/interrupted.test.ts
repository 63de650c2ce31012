import { expect, test } from 'vitest';
import { describeEachDatabase } from '../support/databases.ts';
import { lines, numbered, transferring } from '../support/importing.ts';
import { startLibrary } from '../support/library.ts';

const FILE = lines('Title,Barcode', ...numbered(1500, (n) => `Book ${n % 50},B${n}`));

/** Leaves the rows as a command does that is killed after its first step. */
async function start(kind) {
  const library = await startLibrary(kind);
  const transfer = transferring(library.services);
  const onProgress = () => expect.fail('cut off');
  await expect(transfer.import('catalogue', FILE, { onProgress })).rejects.toThrow('cut off');
  await library.execute(
    `update imports set status = 'running', claimed_until = '2027-03-01T09:00:05.000Z'`,
  );
  const [first] = (await library.admin.get('/imports')).body.items;
  const count = async (table) => (await library.rows(`select count(*) as n from ${table}`))[0].n;
  const shown = async ({ id }) => (await library.admin.get(`/imports/${id}`)).body;
  async function undo(run) {
    await library.admin.post(`/imports/${run.id}/undo`);
    await expect.poll(async () => (await shown(run)).status, { timeout: 30_000 }).toBe('undone');
  }
  library.setTime('2027-03-01T09:00:11Z');
  return { library, transfer, first, count, shown, undo };
}

describeEachDatabase('a command-line import that was killed', (kind) => {
  test('is shown as failed within seconds, and an import of another file does not take it back', async () => {
    const { library, transfer, first, count, shown, undo } = await start(kind);
    await library.tasks.run('imports');
    expect(await shown(first)).toMatchObject({ status: 'failed', failure: { reason: 'command' } });
    await undo(await transfer.import('catalogue', lines('Title', 'Emma')));
    expect(await count('books')).toBe(first.counts.books);
  });

  test('can be undone alone, and the later run then takes the shared titles with it', async () => {
    const { transfer, first, count, undo } = await start(kind);
    const second = await transfer.import('catalogue', FILE);
    expect([second.continuesId, second.books > 0]).toEqual([first.id, true]);
    await undo(first);
    expect(await count('books')).toBe(second.books);
    await undo(second);
    expect([await count('books'), await count('titles')]).toEqual([0, 0]);
  });
});

describeEachDatabase('the problems of an import', (kind) => {
  test("lose an erased member's cells whatever they held, and keep those of others", async () => {
    const { admin, rows, services } = await startLibrary(kind);
    const roster = lines(
      'Name,Card,E-mail',
      'Zelda Quist,Z77,zq@home.example; mum@home.example',
      'Bo Quist,B77,ask ZELDA QUIST',
      'Cy Other,C77,none given',
    );
    await transferring(services).import('members', roster);
    const [{ id }] = await rows(`select id from members where card = 'Z77'`);
    expect((await admin.delete(`/members/${id}`)).status).toBe(204);
    const left = await rows('select value from import_problems order by id');
    expect(left.map(({ value }) => value)).toEqual(['', '', 'none given']);
  });
});
