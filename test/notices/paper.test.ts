import { expect, test } from 'vitest';
import { allPages, lend } from '../members/setup.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { startLibrary } from '../support/library.ts';

describeEachDatabase('notices to print', (kind) => {
  test('without mail, there is a slip for each member in the order of the classes', async () => {
    const library = await startLibrary(kind);
    const pupils = [
      { name: 'Ten', grade: '3', group: '10', number: 1 },
      { name: 'Two', grade: '3', group: '2', number: 12, email: 'two@home.example' },
      { name: 'First', grade: '3', group: '2', number: 3, language: 'ko' },
    ];
    for (const pupil of pupils) await lend(library, await library.member(pupil));
    await (await lend(library, await library.member({ name: 'Returned' }))).giveBack();
    const slips = (query) => allPages(library.admin, `/notices?limit=2&${query}`);
    const names = async (query) => (await slips(query)).map(({ name }) => name);

    library.setTime('2027-03-15T09:00Z');
    expect(await names('kind=overdue')).toEqual([]);
    expect(await names('kind=due-soon')).toEqual(['First', 'Two', 'Ten']);
    library.setTime('2027-03-17T09:00Z');
    expect(await names('kind=overdue&withoutEmail=true')).toEqual(['First', 'Ten']);
    const books = [{ title: 'Human Acts', day: '2027-03-15', daysOverdue: 2 }];
    expect(await slips('kind=overdue&grade=3&group=2')).toMatchObject([
      { name: 'First', subject: '연체 도서 안내', books },
      { name: 'Two', text: expect.stringContaining('2 days overdue'), books },
    ]);
    await library.tasks.run('queue overdue');
    expect(await library.rows('select id from mail')).toEqual([]);
  });
});
