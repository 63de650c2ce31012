import { expect, test } from 'vitest';
import { lend } from '../members/setup.ts';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { lines, transferring } from '../support/importing.ts';
import { startMailingLibrary } from '../support/smtp-server.ts';

async function start(kind) {
  const library = await startMailingLibrary(kind, { unstaffed: true });
  const member = (name) => library.member({ name, email: `${name}@home.example` });
  const [ada, ben, cho] = [await member('ada'), await member('ben'), await member('cho')];
  return { library, ada, ben, cho, loan: await lend(library, ada, { barcode: 'B1' }) };
}

describeEachDatabase('notices of what happened at the shelves', (kind) => {
  test('a ready hold is announced once, to each member in their turn', async () => {
    const { library, ben, cho, loan } = await start(kind);
    const first = await ben.post('/holds', { titleId: loan.book.titleId });
    await cho.post('/holds', { titleId: loan.book.titleId });
    expect(await library.post()).toEqual([]);
    await loan.giveBack();
    const text = expect.stringContaining('Human Acts (B1): collect by March 8, 2027');
    expect(await library.post()).toMatchObject([
      { to: ben.email, subject: 'Your hold is ready', text },
    ]);
    const slips = await library.admin.get('/notices?kind=hold-ready');
    expect(slips.body.items).toMatchObject([{ name: 'ben', text }]);
    expect(await library.post()).toEqual([]);
    await ben.delete(first.headers.location);
    expect(await library.post()).toMatchObject([{ to: cho.email }]);
  });

  test('a take-over tells the last borrower, without saying who has the book', async () => {
    const { library, ada, ben, loan } = await start(kind);
    await lend(library, ada, { title: 'Still Hers' });
    expect(outcome(await ben.post('/loans', { bookId: loan.book.id, takeOver: true }))).toBe('201');
    const mails = await library.post();
    expect(mails).toMatchObject([
      { to: ada.email, text: expect.stringContaining('Human Acts (B1)') },
    ]);
    expect(mails[0].text).not.toMatch(/ben|Still Hers/);
    library.setTime('2027-03-03T09:00Z');
    await library.tasks.run('sweep notices');
    expect(await library.post()).toEqual([]);
  });

  test('a take-over that is imported is not told again', async () => {
    const { library, ada } = await start(kind);
    await library.book({ barcode: 'B2' });
    const file = lines('Card,Barcode,Ended as,Ended at', `${ada.card},B2,taken-over,2027-02-28`);
    await transferring(library.services).import('loans', file);
    expect(await library.rows(`select id from loans where ended_as = 'taken-over'`)).toHaveLength(
      1,
    );
    expect(await library.post()).toEqual([]);
  });
});
