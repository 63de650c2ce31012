import { expect, test } from 'vitest';
import { describeEachDatabase } from '../support/databases.ts';
import { emptyLibrary, lines, problemsOf, transferring } from '../support/importing.ts';
import { startLibrary } from '../support/library.ts';
import { styled, workbook } from '../support/sample-files.ts';

async function stocked(library) {
  await library.import('catalogue', lines('Title,Barcode', 'Emma,001', 'Dune,002', 'Walden,003'));
  await library.import('members', lines('Card,Name,State', 'A,Ada,blocked', 'B,Bo,retired'));
  const loans = () =>
    library.rows(`select barcode, card, loaned_at, due_on, returned_at from loans
      join books on books.id = book_id left join members on members.id = member_id order by barcode, loaned_at`);
  return { ...library, loans };
}

describeEachDatabase('importing loans', (kind) => {
  test("open loans keep their days in the library's time zone, whatever the rules would say", async () => {
    const server = await startLibrary(kind);
    await server.admin.patch('/settings', { timeZone: 'Asia/Seoul' });
    await server.admin.patch('/rules/default', { maxLoans: 1, loanDays: 7 });
    const library = await stocked(transferring(server.services));
    const file = lines(
      '대출자번호,등록번호,대출일,반납예정일',
      'a,1,2020. 3. 2.,2020년 3월 20일',
      'A,002,2020-03-02,',
      'B,003,2020-03-02,2020-03-04',
    );
    expect(await library.import('loans', file)).toMatchObject({ added: 3 });
    const start = { loaned_at: '2020-03-01T15:00:00.000Z', returned_at: null };
    expect(await library.loans()).toEqual([
      { ...start, barcode: '001', card: 'A', due_on: '2020-03-20' },
      { ...start, barcode: '002', card: 'A', due_on: '2020-03-09' },
      { ...start, barcode: '003', card: 'B', due_on: '2020-03-04' },
    ]);
    expect((await library.people()).at(-1).retired).toBe(1);
    expect(await library.faults()).toEqual([]);
  });

  test.each(['2020-03-02', ''])(
    'the same file again does not lend a book that is back (lent: "%s")',
    async (day) => {
      const server = await startLibrary(kind);
      const library = await stocked(transferring(server.services));
      const file = lines('Card,Barcode,Loan date', `A,001,${day}`, `A,002,${day}`);
      await library.import('loans', file);
      expect((await server.admin.post('/desk/returns', { barcode: '001' })).body.loan.barcode).toBe(
        '001',
      );
      expect(await library.import('loans', file)).toMatchObject({
        status: 'unchanged',
        skipped: 2,
      });
      expect(await library.loans()).toHaveLength(2);
    },
  );

  test('a row that cannot be a loan is skipped with its reason, in the preview too', async () => {
    const library = await stocked(await emptyLibrary(kind));
    const file = lines(
      'Card,Barcode,Loaned,Due',
      'A,001,,',
      'B,001,,',
      'A,001,,',
      'Z,002,,',
      'A,999,,',
      'A,002,2020-02-30,',
      'A,002,2999-01-01,',
      'A,002,2020-03-02,2020-03-01',
      ',002,,',
    );
    const problems = [
      '3 BOOK_ON_LOAN',
      '4 ALREADY_PRESENT',
      '5 MEMBER_NOT_FOUND',
      '6 BOOK_NOT_FOUND',
      '7 DATE_INVALID',
      '8 DATES_OUT_OF_ORDER',
      '9 DATES_OUT_OF_ORDER',
      '10 MEMBER_NOT_FOUND',
    ];
    expect(problemsOf(await library.preview('loans', file))).toEqual(problems);
    expect(problemsOf(await library.import('loans', file))).toEqual(problems);
    expect(await library.loans()).toMatchObject([{ barcode: '001', card: 'A' }]);
  });
});

const dueDays = async (library) => (await library.loans()).map(({ due_on }) => due_on);

test("a workbook's date needs no order", async () => {
  const library = await stocked(await emptyLibrary());
  await library.import(
    'loans',
    workbook({
      Loans: [
        ['Card', 'Barcode', 'Due'],
        ['A', 1, styled(1, 51_197)],
      ],
    }),
  );
  expect(await dueDays(library)).toEqual(['2040-03-02']);
});

test('an ambiguous date is asked about, unless another date of the file settles it', async () => {
  const library = await stocked(await emptyLibrary());
  const file = lines('Card,Barcode,Due', 'A,001,01/02/2040');
  const choices = [
    { order: 'dmy', day: '2040-02-01' },
    { order: 'mdy', day: '2040-01-02' },
  ];
  expect((await library.import('loans', file)).questions).toEqual([
    { about: 'dateOrder', row: 2, value: '01/02/2040', choices },
  ]);
  expect(await dueDays(library)).toEqual([]);
  await library.import('loans', file, { dateOrder: 'mdy' });
  await library.import('loans', lines('Card,Barcode,Due', 'A,002,01/02/2040', 'A,003,31/01/2040'));
  expect(await dueDays(library)).toEqual(['2040-01-02', '2040-02-01', '2040-01-31']);
});

test('a file whose dates contradict each other is asked about', async () => {
  const library = await stocked(await emptyLibrary());
  const file = lines('Card,Barcode,Due', 'A,001,31/01/2040', 'A,002,01/31/2040');
  expect((await library.import('loans', file)).status).toBe('asking');
});

test('return dates in the future are not taken for returns: it asks which column is the due day', async () => {
  const library = await stocked(await emptyLibrary());
  const file = lines('회원번호,등록번호,반납일', 'A,001,2020-01-02', 'A,002,2999-01-02');
  expect((await library.import('loans', file)).questions).toEqual([
    { about: 'columns', missing: ['dueOn'] },
  ]);
  await library.import('loans', file, { columns: { 반납일: 'dueOn' } });
  expect(await dueDays(library)).toEqual(['2020-01-02', '2999-01-02']);
});
