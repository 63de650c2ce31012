import { expect, test } from 'vitest';
import { addMembers } from '../../src/members/writing.ts';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { START, startLibrary } from '../support/library.ts';
import { lend } from './setup.ts';

const NEW_YEAR = [
  { who: { grade: '1' }, set: { grade: '2', number: null } },
  { who: { grade: '2' }, set: { grade: '3', number: null } },
  { who: { grade: '3' }, set: { retired: true } },
];

async function school(kind) {
  const library = await startLibrary(kind);
  const pupils = [];
  for (const grade of '123')
    pupils.push(await library.member({ name: `P${grade}`, grade, number: 7 }));
  const bulk = (steps, who = library.admin) => who.post('/members/bulk', { steps });
  return { library, admin: library.admin, pupils, bulk };
}

describeEachDatabase('changing many members', (kind) => {
  test('the preview shows who is reached and their open loans, and changes nothing', async () => {
    const { library, admin, pupils } = await school(kind);
    await (await lend(library, pupils[0])).giveBack();
    const { id } = await lend(library, pupils[2], { barcode: 'B9' });
    const before = await library.snapshot();
    expect((await admin.post('/members/bulk/preview', { steps: NEW_YEAR })).body).toMatchObject({
      count: 3,
      withLoans: 1,
      members: [
        { name: 'P1', step: 0, loans: [] },
        { name: 'P2', step: 1, loans: [] },
        {
          name: 'P3',
          step: 2,
          loans: [{ id, barcode: 'B9', title: 'Human Acts', dueOn: '2027-03-15' }],
        },
      ],
    });
    expect(await library.snapshot()).toEqual(before);
  });

  test('a whole school moves up one grade, once, however often the request is repeated', async () => {
    const { library, admin } = await school(kind);
    await library.member({ name: 'Teacher', role: 'librarian', grade: '3' });
    const send = () => admin.post('/members/bulk', { steps: NEW_YEAR }, { key: 'new-year' });
    expect([(await send()).body, (await send()).body]).toEqual([{ count: 3 }, { count: 3 }]);
    expect((await admin.get('/members?status=all')).body.items).toMatchObject([
      { name: 'P1', grade: '2', number: null, retiredAt: null },
      { name: 'P2', grade: '3', number: null, retiredAt: null },
      { name: 'P3', grade: '3', number: 7, retiredAt: START },
      { name: 'Teacher', retiredAt: null },
      { name: 'Test Admin' },
    ]);
    const [entry] = (await admin.get('/audit')).body.items;
    expect(entry.details).toEqual({ count: 3, fields: ['grade', 'number', 'retired'] });
  });

  test('a change is refused when it would reach someone whom the preview did not show', async () => {
    const { library, admin } = await school(kind);
    const look = async () =>
      (await admin.post('/members/bulk/preview', { steps: NEW_YEAR })).body.version;
    const confirm = async (version) =>
      outcome(await admin.post('/members/bulk', { steps: NEW_YEAR, version }));
    const stale = await look();
    await library.member({ grade: '3' });
    expect(await confirm(stale)).toBe('412 PRECONDITION_FAILED');
    expect(await confirm(await look())).toBe('200');
  });

  test('retiring ends tokens and holds for good, and keeps open loans', async () => {
    const { library, admin, pupils, bulk } = await school(kind);
    const leaver = pupils[2];
    const own = await lend(library, leaver, { title: 'Kept' });
    const { book } = await lend(library, pupils[0]);
    const hold = await leaver.post('/holds', { titleId: book.titleId });
    await bulk(NEW_YEAR);
    expect((await admin.get(hold.headers.location)).body.status).toBe('cancelled');
    expect(outcome(await own.giveBack())).toBe('200');

    await bulk([{ who: { status: 'retired' }, set: { retired: false } }]);
    expect((await admin.get(`/members/${leaver.id}`)).body.retiredAt).toBeNull();
    expect(outcome(await leaver.get('/me'))).toBe('401 UNAUTHENTICATED');
    expect(await library.faults()).toEqual([]);
  });

  test('a refused change leaves everyone as they were', async () => {
    const { library, admin, pupils, bulk } = await school(kind);
    const librarian = await library.member({ role: 'librarian' });
    const retire = (who) => [NEW_YEAR[0], { who, set: { retired: true } }];
    const before = await library.snapshot();
    const answers = [
      await bulk(retire({ ids: [admin.id] }), librarian),
      await bulk(retire({ ids: [admin.id] })),
      await bulk(retire({ ids: [pupils[1].id, 999] })),
      await bulk(retire({ grde: '3' })),
      await bulk(retire({})),
    ];
    expect(answers.map(outcome)).toEqual([
      '403 FORBIDDEN',
      '409 LAST_ADMIN',
      '404 MEMBER_NOT_FOUND',
      '400 VALIDATION_FAILED',
      '400 VALIDATION_FAILED',
    ]);
    expect(await library.snapshot()).toEqual(before);
  });

  test('search follows a large move shortly after', async () => {
    const { library, admin, bulk } = await school(kind);
    const team = Array(25).fill({ name: 'P', group: 'Owls' });
    await library.database.transaction((tx) => addMembers(tx, team, new Date()));
    await bulk([{ who: { group: 'Owls' }, set: { group: 'Foxes' } }]);
    await library.tasks.run('index members');
    const found = async (q) => (await admin.get(`/members?q=${q}`)).body.items.length;
    expect([await found('owls'), await found('foxes')]).toEqual([0, 25]);
  });

  test('past the limit, nobody is changed', async () => {
    const { library, bulk } = await school(kind);
    const crowd = Array(5000).fill({ name: 'P', grade: '1' });
    await library.database.transaction((tx) => addMembers(tx, crowd, new Date()));
    const roll = () => library.rows('select grade, number, retired_at from members order by id');
    const before = await roll();
    expect(outcome(await bulk(NEW_YEAR))).toBe('422 TOO_MANY_MEMBERS');
    expect(await roll()).toEqual(before);
  });
});
