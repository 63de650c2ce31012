import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { noon, openDesk } from './desk-setup.ts';

describeEachDatabase('scans that wait for staff', (kind) => {
  async function setUp() {
    const desk = await openDesk(kind);
    const helper = await desk.member({ name: 'Helper', role: 'helper' });
    const [reader, other] = [await desk.member({ name: 'Ada' }), await desk.member({ name: 'Bo' })];
    const book = await desk.book({ title: 'Momo' });
    const scan = {
      key: 'k',
      scan: 'checkout',
      reasons: ['LOAN_CONFLICT'],
      card: reader.card,
      barcode: book.barcode,
    };
    return {
      desk,
      helper,
      reader,
      other,
      book,
      report: (changes = {}) => helper.post('/desk/refusals', { ...scan, ...changes }),
      list: async () => (await desk.admin.get('/desk/refusals')).body.items,
      apply: ({ id }, body = {}) => desk.admin.post(`/desk/refusals/${id}/apply`, body),
    };
  }

  test('a refusal is filed once, also after it was settled, and only staff see or settle it', async () => {
    const { desk, helper, reader, other, book, report, list, apply } = await setUp();
    const loan = await desk.lend(other, book);
    expect((await Promise.all([report(), report()])).map(outcome)).toEqual(['204', '204']);
    const items = await list();
    expect(items).toMatchObject([
      {
        title: 'Momo',
        memberName: 'Ada',
        scannedBy: 'Helper',
        loan: { id: loan.id },
        overridable: ['LOAN_CONFLICT'],
      },
    ]);
    const path = `/desk/refusals/${items[0].id}`;
    const tries = [
      helper.get('/desk/refusals'),
      helper.post(`${path}/apply`, {}),
      helper.delete(path),
    ];
    expect((await Promise.all(tries)).map(({ status }) => status)).toEqual([403, 403, 403]);

    expect(outcome(await apply(items[0]))).toBe('409 LOAN_CONFLICT');
    expect(outcome(await apply(items[0], { override: true }))).toBe('204');
    expect(outcome(await apply(items[0], { override: true }))).toMatch(/^40[49]/);
    await report();
    expect(await list()).toEqual([]);
    expect((await reader.get('/loans')).body.items).toMatchObject([{ bookId: book.id }]);
    expect(await desk.rows('select member_id, book_id from refused_scans')).toEqual([
      { member_id: null, book_id: null },
    ]);
  });

  test('an unknown card and book are settled by adding the book and choosing the borrower', async () => {
    const { desk, other, report, list, apply } = await setUp();
    await report({ card: 'NOBODY', barcode: 'X9', reasons: ['MEMBER_NOT_FOUND'] });
    const [item] = await list();
    expect(item).toMatchObject({ card: 'NOBODY', barcode: 'X9', title: null, memberId: null });
    expect(outcome(await apply(item))).toBe('404 BOOK_NOT_FOUND');
    const added = await desk.book({ title: 'New', barcode: 'X9' });
    expect(await list()).toMatchObject([{ title: 'New' }]);
    expect(outcome(await apply(item))).toBe('404 MEMBER_NOT_FOUND');
    expect(outcome(await apply(item, { card: other.card }))).toBe('204');
    expect((await other.get('/loans')).body.items).toMatchObject([{ bookId: added.id }]);
  });

  test('a scan that may have been recorded is never carried out', async () => {
    const { desk, book, report, list, apply } = await setUp();
    await report({ reasons: ['UNCONFIRMED'] });
    expect(outcome(await apply((await list())[0]))).toBe('404 NOT_FOUND');
    expect(await desk.statusOf(book)).toBe('available');
  });

  test('a refused return counts for the time of its scan', async () => {
    const { desk, reader, book, report, list, apply } = await setUp();
    const loan = await desk.lend(reader, book);
    desk.setTime(noon('2027-03-04'));
    await report({ scan: 'return', card: undefined, at: noon('2027-03-02') });
    expect(outcome(await apply((await list())[0]))).toBe('204');
    expect((await desk.loan(loan.id)).returnedAt).toBe(noon('2027-03-02'));
  });

  test('erasure and the retention period take the people out, and leave the book', async () => {
    const { desk, helper, reader, other, report, list } = await setUp();
    await report({ otherCard: other.card });
    await report({ key: 'early', card: 'LATER' });
    await report({ key: 'old', card: other.card });
    const later = await desk.member({ card: 'LATER' });
    for (const { id } of [reader, later, helper]) await desk.admin.delete(`/members/${id}`);
    const nobody = { title: 'Momo', memberId: null, card: null, scannedBy: null };
    expect(await list()).toMatchObject([
      { ...nobody, otherMemberName: 'Bo' },
      nobody,
      { memberName: 'Bo' },
    ]);

    await desk.admin.patch('/settings/members', { forgetBorrowerAfterDays: 7 });
    desk.setTime(noon('2027-03-10'));
    await desk.tasks.run('forget');
    expect(await list()).toMatchObject([{ ...nobody, otherMemberName: null }, nobody, nobody]);
  });

  test('the retention period ends a late checkout, and leaves a late return', async () => {
    const { desk, reader, other, book } = await setUp();
    desk.setTime(noon('2027-03-03'));
    await desk.lend(other, book);
    const late = { barcode: book.barcode, at: noon('2027-03-02') };
    await desk.admin.post('/desk/checkouts', { ...late, card: reader.card });
    await desk.admin.post('/desk/returns', late);
    await desk.admin.patch('/settings/members', { forgetBorrowerAfterDays: 7 });
    async function waitingOn(day) {
      desk.setTime(noon(day));
      await desk.tasks.run('forget');
      return (await desk.admin.get('/desk/reviews')).body.items.map(({ scan }) => scan);
    }
    expect(await waitingOn('2027-03-03')).toEqual(['checkout', 'return']);
    expect(await waitingOn('2027-03-11')).toEqual(['return']);
  });

  test('a late return ends a newer loan only when that very loan was agreed to', async () => {
    const { desk, other, book } = await setUp();
    desk.setTime(noon('2027-03-03'));
    const loan = await desk.lend(other, book);
    const { reviewId } = (await desk.checkIn(book, { at: noon('2027-03-02') })).body;
    const apply = (body) => desk.admin.post(`/desk/reviews/${reviewId}/apply`, body);

    expect((await apply({})).body).toMatchObject({
      code: 'LOAN_CONFLICT',
      overridable: true,
      loan: { memberName: 'Bo' },
    });
    expect(outcome(await apply({ override: true, loanId: loan.id + 1 }))).toBe('409 LOAN_CONFLICT');
    expect(await desk.statusOf(book)).toBe('on-loan');
    expect(outcome(await apply({ override: ['LOAN_CONFLICT'], loanId: loan.id }))).toBe('204');
    expect(await desk.statusOf(book)).toBe('available');
  });

  test('a refused undo is carried out and settled together, so it takes back one renewal', async () => {
    const { desk, helper, reader, book, list, apply } = await setUp();
    const { id } = await desk.lend(reader, book);
    const dueOn = async () => (await desk.admin.get(`/loans/${id}`)).body.dueOn;
    async function renewOn(day) {
      desk.setTime(noon(day));
      await desk.admin.post(`/loans/${id}/renew`, { override: true });
      return dueOn();
    }
    const afterFirst = await renewOn('2027-03-03');
    expect(await renewOn('2027-03-05')).not.toBe(afterFirst);
    const undo = { loanId: id, scan: 'renewal' };
    await helper.post('/desk/refusals', { key: 'k', scan: 'undo', reasons: ['CANNOT_UNDO'], undo });

    const [item] = await list();
    const answers = await Promise.all([apply(item), apply(item)]);
    expect(answers.map(outcome).sort()).toEqual(['204', '404 NOT_FOUND']);
    expect(await dueOn()).toBe(afterFirst);
    expect(await list()).toEqual([]);
  });
});
