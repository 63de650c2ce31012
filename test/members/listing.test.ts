import { expect, test } from 'vitest';
import { addMembers } from '../../src/members/writing.ts';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { START, startLibrary } from '../support/library.ts';
import { allPages } from './setup.ts';

const PEOPLE = [
  { name: 'zoe', card: 'C3', grade: '10', group: '1', number: 1, category: 'pupil' },
  { name: 'Émile', card: 'C2', grade: '2', group: '1', number: 10, expiresOn: '2027-03-01' },
  { name: '김하늘', card: 'C1', grade: '2', group: '1', number: 9, blocked: true },
  { name: 'Finn', card: 'C4', group: 'Design', email: 'f.olsen@work.example', role: 'helper' },
];

async function start(kind) {
  const library = await startLibrary(kind);
  const people = [];
  for (const person of PEOPLE) people.push(await library.member(person));
  const { id } = await library.member({ name: 'Gone', card: 'C5', grade: '6' });
  await library.admin.post('/members/bulk', {
    steps: [{ who: { ids: [id] }, set: { retired: true } }],
  });
  const names = async (query) =>
    (await allPages(library.admin, `/members?limit=2&${query}`)).map(({ name }) => name).join(' ');
  return { library, people, names };
}

describeEachDatabase('the list of members', (kind) => {
  test('sorts as people do, across pages', async () => {
    const { names } = await start(kind);
    expect(await names('')).toBe('Émile Finn Test Admin zoe 김하늘');
    expect(await names('sort=group')).toBe('Test Admin Finn 김하늘 Émile zoe');
    expect(await names('sort=card')).toBe('Test Admin 김하늘 Émile zoe Finn');
    expect(await names('sort=newest')).toBe('Finn 김하늘 Émile zoe Test Admin');
  });

  test('filters by group, category, role and standing', async () => {
    const { names } = await start(kind);
    expect(await names('grade=2&group=1')).toBe('Émile 김하늘');
    expect(await names('grade=')).toBe('Finn Test Admin');
    expect(await names('category=pupil')).toBe('zoe');
    expect(await names('role=helper')).toBe('Finn');
    expect(await names('status=blocked')).toBe('김하늘');
    expect(await names('status=retired')).toBe('Gone');
  });

  test("a membership lasts through its last day in the library's time zone", async () => {
    const { library, people, names } = await start(kind);
    await library.admin.patch('/settings', { timeZone: 'Asia/Seoul' });
    const borrow = async (member) =>
      outcome(await member.post('/loans', { bookId: (await library.book()).id }));
    library.setTime('2027-03-01T23:59+09:00');
    expect([await names('status=active&grade=2'), await borrow(people[1])]).toEqual([
      'Émile',
      '201',
    ]);
    library.setTime('2027-03-02T00:00+09:00');
    expect([await names('status=expired'), await borrow(people[1])]).toEqual([
      'Émile',
      '409 MEMBER_EXPIRED',
    ]);
    expect(await borrow(people[2])).toBe('409 MEMBER_BLOCKED');
  });

  test('is searched by name, card and address, and follows a change', async () => {
    const { library, people, names } = await start(kind);
    const found = await Promise.all(
      ['emile', '하늘', 'c3', 'olsen', 'gone'].map((q) => names(`q=${q}`)),
    );
    expect(found).toEqual(['Émile', '김하늘', 'zoe', 'Finn', '']);
    expect(await names('q=gone&status=all')).toBe('Gone');
    await library.admin.patch(`/members/${people[0].id}`, { name: 'Abby' });
    expect([await names('q=zoe'), await names('q=abb')]).toEqual(['', 'Abby']);
    expect(await names('')).toMatch(/^Abby/);
  });

  test('a helper sees the groups, in order and without the retired', async () => {
    const { people } = await start(kind);
    expect((await people[3].get('/groups')).body).toEqual({
      items: [
        { grade: null, group: null, members: 1 },
        { grade: null, group: 'Design', members: 1 },
        { grade: '2', group: '1', members: 2 },
        { grade: '10', group: '1', members: 1 },
      ],
      next: null,
      categories: ['pupil'],
    });
  });
});

describeEachDatabase('a filter that thousands of members pass', (kind) => {
  test('gives the same members in the same order as the whole list', async () => {
    const { admin, database } = await startLibrary(kind);
    // Grades 2 and 02 share their stretch of the roll, between 1 and 20.
    const grades = ['1', '02', '20', null, ...Array(16).fill('2')];
    const people = Array.from({ length: 2800 }, (_, n) => ({
      name: `Reader ${(n * 7) % 1000}`,
      card: `C${(n * 11) % 2800}`,
      grade: grades[n % grades.length],
      group: String(n % 9),
      category: n % 7 ? 'Pupil' : 'Teacher',
    }));
    await database.transaction((tx) => addMembers(tx, people, new Date(START)));
    for (const sort of ['name', 'group', 'card', 'newest']) {
      const list = (filter) => allPages(admin, `/members?limit=1000&sort=${sort}&${filter}`);
      const everyone = await list('');
      for (const [field, value] of Object.entries({ grade: '2', category: 'Pupil' })) {
        const passing = everyone.filter((member) => member[field] === value);
        expect(passing.length).toBeGreaterThan(2000);
        expect(await list(`${field}=${value}`)).toEqual(passing);
      }
    }
  });
});
