import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { allPages, libraryOf, titled } from './shelf.ts';

describeEachDatabase('books', (kind) => {
  test('copies share a title only where title, volume, author and ISBN agree', async () => {
    const { book } = await libraryOf(kind, []);
    const emma = { title: 'Émma', author: 'Jane Austen', isbn: '0-439-02349-1' };
    const first = await book(emma);
    const twin = await book({ ...emma, title: ' émma'.normalize('NFD'), isbn: '9780439023498' });
    expect(twin).toMatchObject({ titleId: first.titleId, isbn: '9780439023498' });
    expect((await book({ ...emma, volume: '2' })).titleId).not.toBe(first.titleId);
  });

  test('an ISBN in scientific notation is kept as typed, never guessed', async () => {
    const { book, rows } = await libraryOf(kind, []);
    expect((await book({ isbn: '9.78043902348e+12' })).isbn).toBe('9.78043902348e+12');
    expect(await rows('select isbn from titles')).toEqual([{ isbn: null }]);
  });

  test('a generated barcode passes over those of books and cards', async () => {
    const { book, member } = await libraryOf(kind, [{ title: 'One', barcode: 'b000001' }]);
    await member({ card: 'B000002' });
    expect((await book()).barcode).toBe('B000003');
  });

  test('a taken barcode is refused, and leaves no title behind', async () => {
    const library = await libraryOf(kind, [{ title: 'One', barcode: 'AB1' }, { title: 'Two' }]);
    const before = await library.snapshot();
    const added = await library.admin.post('/books', { title: 'Three', barcode: 'ab1' });
    const changed = await library.admin.patch('/books/2', { title: 'Four', barcode: 'ab1' });
    expect([added, changed].map(outcome)).toEqual(['409 BARCODE_TAKEN', '409 BARCODE_TAKEN']);
    expect([added.body.field, changed.body.field]).toEqual(['barcode', 'barcode']);
    expect(await library.snapshot()).toEqual(before);
    expect([await library.found('three'), await library.found('four')]).toEqual([[], []]);
  });

  test('PUT takes back what GET gave, ignores what is read-only and clears what is left out', async () => {
    const { admin } = await libraryOf(kind, [{ title: 'Emma', location: 'Hall' }]);
    const { body } = await admin.get('/books/1');
    const readOnly = { id: 7, status: 'lost', state: 'lost', originalScript: 7 };
    const put = await admin.put('/books/1', { ...body, ...readOnly, callNumber: '823' });
    expect(put.body).toEqual({ ...body, callNumber: '823' });
    await admin.put('/books/1', { title: 'Emma' });
    expect((await admin.get('/books/1')).body).toEqual({ ...body, location: null });
  });

  test("PATCH takes a merge or a JSON Patch, and a title's fields change for every copy", async () => {
    const { admin } = await libraryOf(kind, titled('Emma', 'Emma'));
    await admin.patch('/books/1', { author: 'Jane Austen', type: 'Novel' });
    await admin.patch('/books/1', [{ op: 'replace', path: '/year', value: 1815 }]);
    const shared = { author: 'Jane Austen', year: 1815 };
    expect((await admin.get('/books')).body.items).toMatchObject([
      { ...shared, type: 'Novel' },
      { ...shared, type: null },
    ]);
    expect((await admin.patch('/books/1', { title: ' ' })).body.field).toBe('title');
  });

  test('of two edits based on one ETag, one is saved; a stale delete is refused too', async () => {
    const { admin } = await libraryOf(kind, titled('Emma'));
    const ifMatch = { headers: { 'if-match': (await admin.get('/books/1')).headers.etag } };
    const answers = await Promise.all(
      ['A', 'B'].map((location) => admin.patch('/books/1', { location }, ifMatch)),
    );
    expect(answers.map(outcome).sort()).toEqual(['200', '412 PRECONDITION_FAILED']);
    expect(outcome(await admin.delete('/books/1', ifMatch))).toBe('412 PRECONDITION_FAILED');
    const saved = answers.find(({ status }) => status === 200);
    const stored = await admin.get('/books/1');
    expect([stored.body, stored.headers.etag]).toEqual([saved.body, saved.headers.etag]);
  });

  test('deleting waits for the return, keeps the loans and frees the barcode', async () => {
    const { admin, reader, faults } = await libraryOf(kind, [{ title: 'Emma', barcode: 'X1' }]);
    const { id } = (await reader.post('/loans', { bookId: 1 })).body;
    expect(outcome(await admin.delete('/books/1'))).toBe('409 BOOK_ON_LOAN');
    await reader.post(`/loans/${id}/return`);
    expect(outcome(await admin.delete('/books/1'))).toBe('204');

    expect((await reader.get('/loans')).body.items).toMatchObject([{ id, bookId: 1 }]);
    expect(outcome(await reader.post('/loans', { bookId: 1 }))).toBe('404 BOOK_NOT_FOUND');
    expect(outcome(await admin.post('/books', { title: 'New', barcode: 'X1' }))).toBe('201');
    expect(await faults()).toEqual([]);
  });

  test('the list is filtered by status, type and location, and a held copy stays put', async () => {
    const library = await libraryOf(kind, [
      { title: 'Shelved', type: 'DVD', location: 'Hall' },
      { title: 'Out', type: 'DVD' },
      { title: 'Held' },
      ...['lost', 'damaged', 'withdrawn'].map((state) => ({ title: state, state })),
    ]);
    const { admin, reader } = library;
    await reader.post('/loans', { bookId: 2 });
    const { id } = (await reader.post('/loans', { bookId: 3 })).body;
    await (await library.member()).post('/holds', { titleId: 3 });
    await admin.post(`/loans/${id}/return`);

    const expected = {
      'status=available': [1],
      'status=on-loan': [2],
      'status=on-hold-shelf': [3],
      'status=lost': [4],
      'status=withdrawn': [5, 6],
      'type=DVD&sort=newest': [2, 1],
      'type=DVD&location=Hall': [1],
      'titleId=4': [4],
      'barcode=b000005': [5],
    };
    for (const [query, ids] of Object.entries(expected)) {
      const books = await allPages(reader, `/books?limit=1&${query}`);
      expect(
        books.map((book) => book.id),
        query,
      ).toEqual(ids);
    }
    expect(outcome(await admin.delete('/books/3'))).toBe('409 BOOK_ON_HOLD_SHELF');
    expect(outcome(await admin.patch('/books/3', { titleId: 1 }))).toBe('409 BOOK_ON_HOLD_SHELF');
  });
});
