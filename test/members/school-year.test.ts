import { expect, test } from 'vitest';
import { groupBy } from '../../shared/group-by.ts';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { START, startLibrary } from '../support/library.ts';
import { enrol, lendTo, placesOf } from './school.ts';
import { tablesWith } from './setup.ts';

const DAY_MS = 86_400_000;

async function school(kind) {
  let now = Date.parse(START);
  const library = await startLibrary(kind, { clock: () => new Date(now) });
  const { admin } = library;
  const ids = await enrol(library);
  const roll = async () => (await admin.get('/school-years/roll')).body;
  async function plan() {
    const { version, members } = await roll();
    const pupils = members.filter(({ isPupil }) => isPupil);
    const classes = [...groupBy(pupils, ({ grade, group }) => grade + group).values()];
    const moves = classes.map((all) => ({
      ids: all.map(({ id }) => id),
      grade: String(Number(all[0].grade) + 1),
      group: all[0].group,
    }));
    const leavers = moves.filter(({ grade }) => grade === '7').flatMap((move) => move.ids);
    return { version, moves: moves.filter(({ grade }) => grade !== '7'), leavers };
  }
  return {
    library,
    admin,
    ids,
    roll,
    plan,
    start: async (more = {}) => admin.post('/school-years', { ...(await plan()), ...more }),
    undo: ({ body }) => admin.post(`/school-years/${body.id}/undo`),
    member: async (card) => (await admin.get(`/members/${ids[card]}`)).body,
    passDays: (days) => {
      now += days * DAY_MS;
    },
  };
}

describeEachDatabase('a new school year', (kind) => {
  test('pupils move up, the leavers retire, and teachers and staff stay', async () => {
    const { library, admin, roll, start, member } = await school(kind);
    await library.member({ name: 'Librarian', role: 'librarian', grade: '6', category: 'Pupil' });
    await lendTo(library, 'P6B25', 'Matilda');
    const { members } = await roll();
    expect(members.filter(({ isPupil }) => isPupil)).toHaveLength(300);
    expect(members.filter(({ loans }) => loans.length > 0)).toMatchObject([{ card: 'P6B25' }]);

    const { headers } = await start();
    expect((await admin.get(headers.location)).body).toMatchObject({ moved: 250, retired: 50 });
    expect((await roll()).recent.leaversWithBooks).toMatchObject([
      { card: 'P6B25', loans: [{ title: 'Matilda' }] },
    ]);
    expect(await Promise.all(['P5A3', 'P6A3', 'T5A', 'T6A'].map(member))).toMatchObject([
      { grade: '6', group: 'A', number: null, retiredAt: null },
      { grade: '6', group: 'A', number: 3, retiredAt: START },
      { grade: '5', retiredAt: null },
      { grade: '6', retiredAt: null },
    ]);
    expect(await library.faults()).toEqual([]);
  });

  test('a second run is refused at once and the next day, unless it names the first', async () => {
    const { library, admin, plan, start, member, passDays } = await school(kind);
    const colleague = await library.member({ role: 'librarian' });
    const body = await plan();
    const answers = await Promise.all(
      [admin, colleague].map((who) => who.post('/school-years', body)),
    );
    expect(answers.map(outcome).sort()).toEqual(['201', '409 SCHOOL_YEAR_STARTED']);
    passDays(1);
    expect(outcome(await start())).toBe('409 SCHOOL_YEAR_STARTED');
    expect((await member('P1A1')).grade).toBe('2');

    const after = answers.find(({ status }) => status === 201).body.id;
    expect(outcome(await start({ after }))).toBe('201');
    expect(outcome(await start({ after }))).toBe('409 SCHOOL_YEAR_STARTED');
    passDays(300);
    expect(outcome(await start())).toBe('201');
    expect((await member('P1A1')).grade).toBe('4');
    expect(
      await library.rows('select distinct school_year_id from school_year_changes'),
    ).toHaveLength(1);
  });

  test('a plan that is stale, empty, or names staff or anyone twice changes nobody', async () => {
    const { library, admin, ids, plan, start } = await school(kind);
    const stale = await plan();
    const librarian = await library.member({ role: 'librarian', grade: '6' });
    const before = await placesOf(library);
    const answers = [
      await admin.post('/school-years', stale),
      await start({ moves: [], leavers: [] }),
      await start({ leavers: [librarian.id] }),
      await start({ leavers: [ids.P1A1] }),
    ];
    expect(answers.map(outcome)).toEqual([
      '412 PRECONDITION_FAILED',
      ...Array(3).fill('400 VALIDATION_FAILED'),
    ]);
    expect(await placesOf(library)).toEqual(before);
  });

  test('runs are undone whole, the latest first and each once', async () => {
    const { library, start, undo, passDays } = await school(kind);
    const before = await placesOf(library);
    const first = await start();
    passDays(1);
    const second = await start({ after: first.body.id, keepNumbers: true });
    expect(outcome(await undo(first))).toBe('409 CANNOT_UNDO');
    expect((await undo(second)).body).toMatchObject({ restored: 250, changedSince: [] });
    expect((await undo(first)).body).toMatchObject({ restored: 300, changedSince: [] });
    expect(outcome(await undo(first))).toBe('409 CANNOT_UNDO');
    expect(await placesOf(library)).toEqual(before);
    expect(outcome(await start())).toBe('201');
  });

  test('undo leaves alone and names whoever was changed, and keeps nothing of the erased', async () => {
    const { library, admin, ids, roll, start, undo, member } = await school(kind);
    const year = await start();
    await admin.patch(`/members/${ids.P1A1}`, { group: 'B' });
    await admin.patch(`/members/${ids.P1A2}`, { name: 'Only Renamed' });
    await admin.post('/members/bulk', {
      steps: [{ who: { ids: [ids.P2A1] }, set: { retired: true } }],
    });
    await admin.delete(`/members/${ids.P6A1}`);
    const kept = `select change from school_year_changes where member_id = ${ids.P6A1}`;
    expect(await library.rows(kept)).toEqual([]);
    const changedSince = [{ name: 'Pupil 1A 1' }, { name: 'Pupil 2A 1' }];
    expect((await roll()).recent).toMatchObject({ changedSince });

    const answer = await admin.post(`/school-years/${year.body.id}/undo`, undefined, {
      key: 'undo',
    });
    expect(answer.body).toMatchObject({ restored: 297, erased: 1, changedSince });
    expect(await Promise.all(['P1A1', 'P1A2', 'P2A1'].map(member))).toMatchObject([
      { grade: '2', group: 'B' },
      { grade: '1', number: 2, name: 'Only Renamed' },
      { grade: '3', retiredAt: START },
    ]);
    expect(outcome(await undo(year))).toBe('409 CANNOT_UNDO');
    await admin.delete(`/members/${ids.P2A1}`);
    expect(await library.rows(`select id from members where name = 'Pupil 2A 1'`)).toEqual([]);
    expect(await tablesWith(library, '"Pupil 2A 1"')).toEqual([]);
    expect(await library.faults()).toEqual([]);
  });

  test('undo gives holds their places back, but takes no copy from the next in line', async () => {
    const { library, admin, ids, start, undo } = await school(kind);
    const hold = async ({ titleId }, card) =>
      (await admin.post('/holds', { titleId, memberId: ids[card] })).headers.location;
    const [out, kept, passed] = [
      await lendTo(library, 'T1A', 'Out'),
      await lendTo(library, 'T1B', 'Kept'),
      await lendTo(library, 'T2A', 'Passed on'),
    ];
    const holds = [
      await hold(out, 'P6A1'),
      await hold(kept, 'P6A2'),
      await hold(passed, 'P6A3'),
      await hold(passed, 'P1A1'),
      await hold(out, 'P6A4'),
    ];
    await admin.delete(holds[4]);
    for (const { barcode } of [kept, passed]) await admin.post('/desk/returns', { barcode });
    const statuses = () =>
      Promise.all(holds.map(async (path) => (await admin.get(path)).body.status));

    const year = await start();
    expect(await statuses()).toEqual(['cancelled', 'cancelled', 'cancelled', 'ready', 'cancelled']);
    expect((await undo(year)).body).toMatchObject({ holdsReopened: 3, holdsNotReopened: 0 });
    expect(await statuses()).toEqual(['waiting', 'ready', 'waiting', 'ready', 'cancelled']);
    expect(await library.faults()).toEqual([]);
  });

  test('leavers come after every class on slips and in reports, and are in none', async () => {
    const { library, admin, ids, start, passDays } = await school(kind);
    for (const card of ['P1A1', 'P5B1', 'P6A1']) await lendTo(library, card, `Book of ${card}`);
    await admin.post('/members/bulk', {
      steps: [{ who: { ids: [ids.P1A1] }, set: { retired: true } }],
    });
    await start();
    await admin.patch(`/members/${ids.P1A1}`, { name: 'Renamed' });
    passDays(30);
    const cards = async (path) =>
      (await admin.get(path)).body.items.filter((row) => row.loans !== 0).map(({ card }) => card);
    const members = '/reports/members?sort=group&limit=1000';
    for (const list of ['/notices?kind=overdue', '/reports/overdue?limit=9', members]) {
      expect(await cards(list)).toEqual(['P5B1', 'P1A1', 'P6A1']);
      expect(await cards(`${list}&grade=6`)).toEqual(['P5B1']);
      expect(await cards(`${list}&left=true`)).toEqual(['P1A1', 'P6A1']);
      expect(await cards(`${list}&left=true&grade=6&group=A`)).toEqual(['P6A1']);
    }
    expect((await admin.get('/reports/overdue?format=csv')).text).toContain(
      'Left (was 6-A),,1,Pupil 6A 1',
    );
    expect((await admin.get(`/labels/class-sheets?ids=${ids.P6A1}`)).text).toContain(
      'Left (was 6-A)',
    );
  });
});
