import { expect, test } from 'vitest';
import { libraryOf, titled } from '../catalogue/shelf.ts';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';

const symbolsIn = ({ text }) =>
  Array.from(text.matchAll(/aria-label="(.*?)"/g), ([, code]) => code);

describeEachDatabase('choosing what to print', (kind) => {
  test('books are chosen by id, title, place, range of barcodes or day of adding', async () => {
    const library = await libraryOf(kind, [
      { title: 'One', barcode: '10', location: 'Hall' },
      { title: 'One', barcode: '9' },
      { title: 'Two', barcode: '100' },
      { title: 'Two', barcode: '11', state: 'withdrawn' },
    ]);
    await library.admin.patch('/settings', { timeZone: 'Asia/Seoul' });
    library.setTime('2027-03-01T15:30:00Z');
    await library.book({ barcode: 'LATE' });
    const expected = {
      '': ['10', '9', '100', 'LATE'],
      'ids=2,4': ['9', '11'],
      'titleId=1': ['10', '9'],
      'location=Hall': ['10'],
      'barcodeFrom=009&barcodeTo=20': ['9', '10'],
      'addedFrom=2027-03-02': ['LATE'],
      'addedTo=2027-03-01': ['10', '9', '100'],
    };
    for (const [query, codes] of Object.entries(expected)) {
      expect(symbolsIn(await library.admin.get(`/labels/books?${query}`)), query).toEqual(codes);
    }
    for (const query of ['barcodeFrom=10&barcodeTo=9', 'barcodeFrom=20&barcodeTo=010']) {
      const { body } = await library.admin.get(`/labels/books?${query}`);
      expect(body, query).toMatchObject({ field: 'barcodeFrom', rule: 'reversedRange' });
    }
  });

  test('a long job is refused whole, and printed in parts of whole sheets', async () => {
    const { admin } = await libraryOf(kind, titled(...Array(1001).fill('Primer')));
    expect(outcome(await admin.get('/labels/books'))).toBe('422 TOO_MANY_LABELS');
    const rest = symbolsIn(await admin.get('/labels/books?sheet=letter-30&part=2'));
    expect([rest[0], rest.at(-1)]).toEqual(['B000991', 'B001001']);
    expect(outcome(await admin.get('/labels/books?part=3'))).toBe('422 NOTHING_TO_PRINT');
  });

  test('barcodes that were set aside are never generated again', async () => {
    const { admin, book } = await libraryOf(kind, []);
    const { barcodes } = (await admin.post('/labels/barcodes', { count: 2 })).body;
    expect(symbolsIn(await admin.get(`/labels/blank?barcodes=${barcodes}`))).toEqual(barcodes);
    expect([...barcodes, (await book()).barcode]).toEqual(['B000001', 'B000002', 'B000003']);
  });

  test('cards leave out those who have left or were erased', async () => {
    const { admin, member, execute } = await libraryOf(kind, []);
    const [, left, erased] = await Promise.all(
      ['HERE', 'LEFT', 'ERASED'].map((card) => member({ card, group: 'Oak' })),
    );
    await execute(`update members set retired_at = created_at where id = ${left.id}`);
    await admin.delete(`/members/${erased.id}`);
    expect(symbolsIn(await admin.get('/labels/cards?group=Oak'))).toEqual(['HERE']);
    expect(symbolsIn(await admin.get(`/labels/cards?ids=${left.id},${erased.id}`))).toEqual([
      'LEFT',
    ]);
  });
});

test('a QR code is never printed with an address that phones cannot reach', async () => {
  const { admin } = await libraryOf('sqlite', titled('Emma'));
  for (const path of ['/labels/poster?', '/labels/books?kind=qr&']) {
    const answer = await admin.get(`${path}address=http://localhost:8080`);
    expect(outcome(answer), path).toBe('409 PUBLIC_URL_NEEDED');
  }
  await admin.patch('/settings', { publicUrl: admin.url });
  expect((await admin.get('/labels/poster')).body.detail).toContain('only on this computer');
  expect((await admin.get('/labels/poster?address=library.example')).body.field).toBe('address');
});

test('what cannot be printed is refused or pointed out by name', async () => {
  const { admin, reader } = await libraryOf('sqlite', [
    { title: 'Long', barcode: 'X'.repeat(20), callNumber: '823' },
    { title: 'Hangul', barcode: '아동1' },
  ]);
  const refusal = async (query) => (await admin.get(`/labels/books?${query}`)).body;
  expect((await refusal('ids=1&sheet=a4-65')).detail).toMatch(/^X{20} is too long/);
  expect(outcome(await admin.get('/labels/books?ids=1&sheet=a4-24'))).toBe('200');
  expect((await refusal('ids=2')).detail).toMatch(/^아동1 has characters/);
  expect((await refusal('ids=2&kind=spine')).code).toBe('NOTHING_TO_PRINT');
  expect((await admin.get('/labels/books?kind=spine')).text).toContain('no call number: 아동1');
  expect(outcome(await admin.get(`/labels/blank?barcodes=${'9'.repeat(600)}`))).toBe(
    '422 CODE_UNPRINTABLE',
  );
  expect((await refusal('start=41')).field).toBe('start');
  expect((await refusal('sheet=a4-cards')).field).toBe('sheet');
  expect(outcome(await reader.get('/labels/cards'))).toBe('403 FORBIDDEN');
});
