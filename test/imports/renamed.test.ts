import { expect, test } from 'vitest';
import { describeEachDatabase } from '../support/databases.ts';
import { lines, problemsOf, transferring } from '../support/importing.ts';
import { startLibrary } from '../support/library.ts';

const ROWS = ['Title,Author,Barcode,Copies', 'Emma,Austen,,2', 'Ema,Austin,,', 'Ema,Austin,A1,'];
const LIST = lines(...ROWS, 'Ulises,Joyce,,0');

describeEachDatabase('a list whose titles have been edited since its import', (kind) => {
  async function tidiedLibrary() {
    const { admin, database, services } = await startLibrary(kind);
    const library = transferring({ database, clock: services.clock });
    await library.import('catalogue', LIST);
    const titles = await library.rows('select id from titles order by id');
    const [emma, ema, ulysses] = titles.map(({ id }) => Number(id));
    const answers = [
      await admin.patch(`/titles/${ema}`, { author: 'Austen' }),
      await admin.post(`/titles/${emma}/merge`, { titleIds: [ema] }),
      await admin.patch(`/titles/${emma}`, { author: 'Jane Austen' }),
      await admin.patch(`/titles/${ulysses}`, { title: 'Ulysses' }),
    ];
    expect(answers.filter(({ status }) => status >= 300)).toEqual([]);
    return { ...library, admin, emma };
  }

  test('adds nothing after renamings and a merge', async () => {
    const library = await tidiedLibrary();
    const before = await library.shelf();
    expect(await library.preview('catalogue', LIST)).toMatchObject({ titles: 0, books: 0 });
    expect(await library.import('catalogue', LIST)).toMatchObject({ status: 'unchanged' });
    expect(await library.shelf()).toEqual(before);
  });

  test('adds a further copy to the edited title, and says so', async () => {
    const library = await tidiedLibrary();
    const result = await library.import('catalogue', lines(...ROWS, 'Ema,Austin,,'));
    expect(result).toMatchObject({ titles: 0, books: 1 });
    expect(problemsOf(result)).toContain('5 TITLE_RENAMED');
    expect((await library.admin.get(`/titles/${library.emma}`)).body.copies).toBe(5);
  });

  test('brings back a title that was deleted', async () => {
    const library = await tidiedLibrary();
    await library.admin.delete(`/titles/${library.emma}`);
    expect(await library.import('catalogue', LIST)).toMatchObject({ titles: 2, books: 4 });
  });
});
