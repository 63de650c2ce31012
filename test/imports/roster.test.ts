import { expect, test } from 'vitest';
import { describeEachDatabase } from '../support/databases.ts';
import { emptyLibrary, lines, numbered, problemsOf, transferring } from '../support/importing.ts';
import { startLibrary } from '../support/library.ts';

const roll = async (library) =>
  (await library.people()).map(
    ({ card, name, grade, group_name }) => `${card.slice(0, 7)} ${name} ${grade}-${group_name}`,
  );

describeEachDatabase('importing a roster', (kind) => {
  test('Korean and Koha columns are recognised, and newcomers without a card get one', async () => {
    const library = await emptyLibrary(kind);
    const korean = lines(
      '대출자번호,이름,학년,반,E_MAIL',
      ',김민준,3,2,kim@example.org',
      'M000001,이서연,3.0,1,none',
    );
    const result = await library.import('members', korean);
    expect([result.generated, problemsOf(result)]).toEqual([1, ['3 EMAIL_INVALID']]);
    await library.import(
      'members',
      lines(
        'cardnumber,surname,firstname,email,categorycode',
        '007,Byron,Ada,,PT',
        '008,박,지우,,ST',
      ),
    );
    expect(await library.people()).toMatchObject([
      {
        card: expect.stringMatching(/^M000001\d{6}$/),
        name: '김민준',
        grade: '3',
        group_name: '2',
        email: 'kim@example.org',
      },
      { card: 'M000001', name: '이서연', grade: '3', email: null },
      { card: '007', name: 'Ada Byron', category: 'PT' },
      { card: '008', name: '박지우' },
    ]);
  });

  test('a card finds its member, even without its zeros; a blank cell changes nothing', async () => {
    const library = await emptyLibrary(kind);
    await library.import(
      'members',
      lines('Card,Name,Grade,Email', '001,Ada,1,ada@example.org', 'b2,Bo,1,', '003,Cy,1,'),
    );
    const result = await library.import(
      'members',
      lines('Card,Name,Grade,Email', '1,Ada,2,', 'B2,Bea,2,', '3,Di,1,', 'b2,Bo,3,'),
    );
    expect(problemsOf(result)).toEqual(['3 NAME_CHANGED', '5 MEMBER_REPEATED']);
    expect(await library.people()).toMatchObject([
      { card: '001', grade: '2', email: 'ada@example.org' },
      { card: 'b2', name: 'Bea', grade: '2' },
      { card: '003', name: 'Cy' },
      { card: '3', name: 'Di' },
    ]);
  });

  test('without cards, namesakes are told apart by their previous class, once', async () => {
    const library = await emptyLibrary(kind);
    await library.import(
      'members',
      lines('이름,학년,반', '김민준,1,1', '김민준,2,1', '이서연,1,1'),
    );
    const file = lines(
      '이름,학년,반,이전학년,이전반',
      '김민준,3,1,2학년,01',
      '김민준,2,1,1,1',
      '김민준,1,1,,',
      '이서연,2,4,1,1',
    );
    expect(await library.import('members', file)).toMatchObject({
      added: 1,
      updated: 3,
      absent: 0,
    });
    expect((await library.import('members', file)).status).toBe('unchanged');
    expect(await roll(library)).toEqual([
      'M000001 김민준 2-1',
      'M000002 김민준 3-1',
      'M000003 이서연 2-4',
      'M000004 김민준 1-1',
    ]);
  });

  test('namesakes that nothing tells apart are asked about before anything changes', async () => {
    const library = await emptyLibrary(kind);
    await library.import(
      'members',
      lines('Name,Grade,Class', 'Kim,1,A', 'Kim,2,A', 'Lee,1,A', 'Park,6,A'),
    );
    const before = await roll(library);
    const file = lines('Name,Grade,Class', 'Kim,2,A', 'Kim,3,B', 'Lee,2,B', 'Park,1,A');
    const { questions } = await library.import('members', file);
    expect(questions.map(({ row, choices }) => [row, choices.map(({ id }) => id)])).toEqual([
      [2, [1, 2]],
      [3, [1, 2]],
      [5, [4]],
    ]);
    expect(await roll(library)).toEqual(before);

    const namesakes = { 2: 1, 5: null };
    expect(await library.import('members', file, { namesakes })).toMatchObject({
      added: 1,
      updated: 3,
      absent: 1,
    });
    expect((await library.import('members', file, { namesakes })).status).toBe('unchanged');
    expect(await roll(library)).toEqual([
      'M000001 Kim 2-A',
      'M000002 Kim 3-B',
      'M000003 Lee 2-B',
      'M000004 Park 6-A',
      'M000005 Park 1-A',
    ]);
  });

  test('two of one name in one class are two members, also the second time', async () => {
    const library = await emptyLibrary(kind);
    const file = lines('Name,Class', 'Kim,A', 'Kim,A');
    expect(problemsOf(await library.import('members', file))).toEqual(['3 TWIN_ROW']);
    expect((await library.import('members', file)).status).toBe('unchanged');
    expect(await library.people()).toHaveLength(2);
  });

  test('the absent are listed with their loans, retired only on request, and restored when listed again', async () => {
    const library = await emptyLibrary(kind);
    await library.import('catalogue', lines('Title,Barcode', 'Emma,E1'));
    await library.import('members', lines('Card,Name', '1,Ada', '2,Bo'));
    await library.import('loans', lines('Card,Barcode,Due', '2,E1,2040-01-31'));
    const retired = async () => (await library.people()).map((member) => member.retired);
    const file = lines('Card,Name', '1,Ada');
    expect((await library.import('members', file)).absentMembers).toMatchObject([
      { name: 'Bo', loans: [{ title: 'Emma', barcode: 'E1', dueOn: '2040-01-31' }] },
    ]);
    expect(await retired()).toEqual([0, 0]);
    expect(await library.import('members', file, { retiresAbsent: true })).toMatchObject({
      status: 'done',
      retired: 1,
    });
    expect(await retired()).toEqual([0, 1]);
    await library.import('members', lines('Card,Name', '2,Bo'));
    expect(await retired()).toEqual([0, 0]);
  });

  test('a roster neither makes staff, nor changes them, nor counts them as absent', async () => {
    const server = await startLibrary(kind);
    await server.member({ card: 'LIB', role: 'librarian' });
    const library = transferring(server.services);
    const file = lines(
      'Card,Name,Email,Role',
      'ADMIN,Test Admin,other@example.org,member',
      '9,Eve,,admin',
    );
    const result = await library.import('members', file, { retiresAbsent: true });
    expect([problemsOf(result), result.absent]).toEqual([['2 STAFF_UNCHANGED'], 0]);
    expect(await library.rows('select role, email from members order by id')).toEqual(
      ['admin', 'librarian', 'member'].map((role) => ({ role, email: null })),
    );
  });

  test('a roster of namesakes that is cut off midway and run again moves everyone once', async () => {
    const library = await emptyLibrary(kind);
    const everyone = (row) =>
      [1, 2].flatMap((grade) => numbered(450, (n) => row(`Pupil ${n}`, grade)));
    await library.import(
      'members',
      lines('Name,Grade', ...everyone((name, grade) => `${name},${grade}`)),
    );
    const file = lines(
      'Name,Grade,Previous grade',
      ...everyone((name, grade) => `${name},${grade + 1},${grade}`),
    );
    const onProgress = () => expect.fail('cut off');
    await expect(library.import('members', file, { onProgress })).rejects.toThrow('cut off');
    expect(await library.import('members', file)).toMatchObject({
      added: 0,
      updated: 650,
      skipped: 250,
    });
    expect(
      await library.rows(
        'select grade, count(*) as pupils from members group by grade order by grade',
      ),
    ).toEqual([
      { grade: '2', pupils: 450 },
      { grade: '3', pupils: 450 },
    ]);
  });
});
