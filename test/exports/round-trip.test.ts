import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeEachDatabase } from '../support/databases.ts';
import { imported, transferring } from '../support/importing.ts';
import { startLibrary } from '../support/library.ts';

const FORMATS = ['csv', 'marc', 'marcxml'];
const SIGNS = [...'aZ7한𠮷é&<"\',;.:/$=  \x01\x1b\x1d\x1e\x1f\x7f\x85\t\r\n\uffff'];

/** Short, or as long as the field allows. It begins with a letter, so it is never blank. */
const text = (longest) =>
  fc
    .tuple(fc.array(fc.constantFrom(...SIGNS), { maxLength: 12 }), fc.nat(4))
    .map(([signs, size]) => {
      const unit = ['x', ...signs];
      const length = size === 0 ? longest : unit.length;
      return Array.from({ length }, (_, at) => unit[at % unit.length]).join('');
    });

const books = fc.record({
  title: text(1990),
  volume: text(200),
  author: text(2000),
  publisher: text(1000),
  language: text(100),
  subjects: text(10_000),
  originalScript: text(100_000),
  barcode: text(60),
  callNumber: text(200),
  type: text(100),
  location: text(200),
});

/** An import reads text as one line, with single spaces. */
const asOneLine = (row) =>
  Object.fromEntries(
    Object.entries(row).map(([name, value]) => [
      name,
      typeof value === 'string' ? value.replace(/[\s\p{Cc}\uffff]+/gu, ' ').trim() : value,
    ]),
  );

/** Goes by the stated lengths alone, as other systems do. */
function expectSoundIso2709(file) {
  for (let bytes = Buffer.from(file); bytes.length > 0; ) {
    const number = (at, width) => Number(bytes.toString('latin1', at, at + width));
    const [length, base] = [number(0, 5), number(12, 5)];
    expect(bytes.indexOf(0x1d)).toBe(length - 1);
    let end = base;
    for (let entry = 24; entry < base - 1; entry += 12) {
      end = base + number(entry + 7, 5) + number(entry + 3, 4);
      if (bytes.indexOf(0x1e, end - number(entry + 3, 4)) !== end - 1)
        expect.fail('A field ends elsewhere.');
    }
    expect(end).toBe(length - 1);
    bytes = bytes.subarray(length);
  }
}

async function libraryWith(kind, all) {
  const { admin, services } = await startLibrary(kind);
  for (const { originalScript = null, ...fields } of all) {
    const { body } = await admin.post('/books', fields, {
      headers: { prefer: 'return=representation' },
    });
    expect((await admin.patch(`/titles/${body.titleId}`, { originalScript })).status).toBe(200);
  }
  return transferring(services);
}

async function expectRoundTrips(library, expected) {
  for (const format of FORMATS) {
    const file = await library.export('catalogue', format);
    if (format === 'marc') expectSoundIso2709(file);
    const copy = await imported(file);
    expect(copy.books, format).toEqual(expected);
    if (format !== 'marc') continue;
    const again = await imported(await copy.export('catalogue', format));
    expect(again.books, 'a second trip').toEqual(expected);
  }
}

describeEachDatabase('whatever the API accepts', (kind) => {
  test('comes back from every export', { timeout: 120_000 }, async () => {
    const seed = kind === 'sqlite' ? 2709 : 21;
    const sample = fc.sample(books, { seed, numRuns: 25 }).map((book, n) => ({
      ...book,
      title: `${n} ${book.title}`,
      barcode: `${n}-${book.barcode}`,
    }));
    const library = await libraryWith(kind, sample);
    await expectRoundTrips(library, (await library.shelf()).map(asOneLine));
  });
});

test('the longest title in the widest characters comes back', { timeout: 120_000 }, async () => {
  const wide = (length) => '𠮷'.repeat(length);
  const book = { title: wide(2000), author: wide(2000), subjects: wide(10_000), barcode: wide(64) };
  const library = await libraryWith('sqlite', [{ ...book, originalScript: wide(100_000) }]);
  await expectRoundTrips(library, await library.shelf());
});

test('a title that is nothing but a control character keeps its book', async () => {
  const library = await libraryWith('sqlite', [{ title: '\x1d', barcode: '\x1e' }]);
  const [book] = await library.shelf();
  await expectRoundTrips(library, [{ ...book, title: '␝', barcode: '␞' }]);
});

test('parts of a record that lack their first add no copy and change no title', async () => {
  const library = await libraryWith('sqlite', [
    { title: 'Emma', originalScript: '한'.repeat(90_000) },
  ]);
  const file = await library.export('catalogue', 'marc');
  const { books } = await imported(file.slice(file.indexOf('\x1d') + 1));
  expect(books).toMatchObject([{ title: 'Emma', original_script: null, barcode: null }]);
});
