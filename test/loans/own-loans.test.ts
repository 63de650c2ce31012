import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { START, startLibrary } from '../support/library.ts';

describeEachDatabase('who sees a loan', (kind) => {
  async function withTwoLoans() {
    const library = await startLibrary(kind);
    const borrower = async () => {
      const [reader, book] = [await library.member(), await library.book()];
      const { id } = (await reader.post('/loans', { bookId: book.id })).body;
      return Object.assign(reader, { bookId: book.id, loanId: id });
    };
    return { library, one: await borrower(), other: await borrower() };
  }

  const listed = async (caller, query = '') =>
    (await caller.get(`/loans${query}`)).body.items.map(({ id }) => id);

  test('a member sees their own, whatever the filter; staff see all', async () => {
    const { library, one, other } = await withTwoLoans();
    expect(await listed(one)).toEqual([one.loanId]);
    expect(await listed(one, `?memberId=${other.id}`)).not.toContain(other.loanId);
    expect(await listed(one, `?bookId=${other.bookId}`)).toEqual([]);
    expect(outcome(await one.get(`/loans/${other.loanId}`))).toBe('404 LOAN_NOT_FOUND');
    expect(await listed(library.admin)).toEqual([other.loanId, one.loanId]);
    expect(await listed(library.admin, `?memberId=${one.id}`)).toEqual([one.loanId]);
    expect(await listed(library.admin, `?bookId=${other.bookId}`)).toEqual([other.loanId]);
  });

  test('a note is stored once, for the borrower and staff alone', async () => {
    const { library, one, other } = await withTwoLoans();
    const notes = `/loans/${one.loanId}/notes`;
    const text = `Page 12 is loose'); <b>`;
    const first = await one.post(notes, { text }, { key: 'note' });
    expect((await one.post(notes, { text }, { key: 'note' })).body).toEqual(first.body);

    const note = {
      id: first.body.id,
      loanId: one.loanId,
      authorId: one.id,
      text,
      createdAt: START,
    };
    expect((await library.admin.get(notes)).body).toEqual({ items: [note], next: null });
    expect((await one.get(first.headers.location)).body).toEqual(note);
    expect(outcome(await other.get(notes))).toBe('404 LOAN_NOT_FOUND');
    expect(outcome(await other.post(notes, { text }))).toBe('404 LOAN_NOT_FOUND');
    expect(outcome(await one.post(notes, { text: ' ' }))).toBe('400 VALIDATION_FAILED');
  });

  test('a loan takes 100 notes, however they race, and other loans are not counted', async () => {
    const { library, one, other } = await withTwoLoans();
    const note = (reader) => reader.post(`/loans/${reader.loanId}/notes`, { text: 'Noted' });
    for (let count = 0; count < 97; count++) await note(one);
    const raced = await Promise.all(Array(8).fill(one).map(note));
    expect(raced.map(outcome).filter((answer) => answer !== '201')).toEqual(
      Array(5).fill('409 TOO_MANY_NOTES'),
    );
    expect(await library.rows('select loan_id from loan_notes')).toEqual(
      Array(100).fill({ loan_id: one.loanId }),
    );
    expect(outcome(await note(other))).toBe('201');
  });
});
