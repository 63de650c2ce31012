import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { numbered, problemsOf, readCatalogue } from '../../../test/support/reading.ts';
import { styled, workbook } from '../../../test/support/sample-files.ts';

test("a workbook's cells are read as the spreadsheet shows them", async () => {
  const strings =
    '<sst><si><r><t>Rich </t></r><r><t>text</t></r><rPh><t>guide</t></rPh></si></sst>';
  const file = workbook(
    {
      Books: [
        ['Title', 'Barcode', 'ISBN', 'Call number', 'Published'],
        [
          { xml: '<c t="s"><v>0</v></c>' },
          styled(2, 12),
          { xml: '<c><v>9.780439023481E12</v></c>' },
          { xml: '<c><v>813.79999999999984</v></c>' },
          styled(1, 39705),
        ],
      ],
    },
    { 'xl/strings.xml': strings },
  );
  expect((await readCatalogue(file)).books).toMatchObject([
    {
      title: 'Rich text',
      barcode: 'EM0012',
      isbn: '9780439023481',
      call_number: '813.8',
      year: 2008,
    },
  ]);
});

test('of several sheets that hold a list, none is chosen without asking', async () => {
  const file = workbook({ Adults: [['Title'], ['Emma']], Children: [['Title'], ['Heidi']] });
  expect((await readCatalogue(file)).questions).toEqual([
    { about: 'sheet', choices: ['Adults', 'Children'] },
  ]);
  expect((await readCatalogue(file, { sheet: 'Children' })).books).toMatchObject([
    { title: 'Heidi' },
  ]);
});

test('a barcode that the spreadsheet has cut to 15 digits is reported, not kept', async () => {
  const { books, ...result } = await readCatalogue(
    workbook({
      Books: [
        ['Title', 'Barcode'],
        ['Emma', 1234567890123450],
        ['Heidi', 123456789012340],
      ],
    }),
  );
  expect(problemsOf(result)).toEqual(['2 NUMBER_ROUNDED']);
  expect(books).toMatchObject([{ barcode: '123456789012340' }]);
});

test('a merged cell counts on each row that it spans, in the header too', async () => {
  const rows = [
    ['Title', 'Barcode', 'Author', 'Notes', ''],
    ['', '', '', 'Ours', 'Theirs'],
    ['Emma', 'A1', 'Austen'],
    ['', 'A2', ''],
    ['Persuasion', 'A3', ''],
    ['Beowulf', 'A4', ''],
  ];
  const merged = ['A1:A2', 'B1:B2', 'C1:C2', 'D1:E1', 'A3:A4', 'C3:C5'];
  const { books, ...result } = await readCatalogue(workbook({ Books: [...rows, ...merged] }));
  expect(result.problems).toEqual([]);
  expect(books.map(({ title, barcode, author }) => [title, barcode, author])).toEqual([
    ['Emma', 'A1', 'Austen'],
    ['Emma', 'A2', 'Austen'],
    ['Persuasion', 'A3', 'Austen'],
    ['Beowulf', 'A4', null],
  ]);
});

test('a row that names a long shared text over and over is refused', async () => {
  const strings = { 'xl/strings.xml': `<sst><si><t>${'x'.repeat(30_000)}</t></si></sst>` };
  const row = numbered(40, () => ({ xml: '<c t="s"><v>0</v></c>' }));
  await expect(readCatalogue(workbook({ Books: [['Title'], row] }, strings))).rejects.toMatchObject(
    {
      code: 'FILE_TOO_LARGE',
    },
  );
});

test('a part whose checksum is wrong is refused', async () => {
  const file = workbook({ Books: [['Title'], ['Emma']] });
  // In the archive's directory, the checksum stands 30 bytes before the part's name.
  file[file.lastIndexOf('xl/sheet0.xml') - 30] ^= 1;
  await expect(readCatalogue(file)).rejects.toMatchObject({ code: 'FILE_DAMAGED' });
});

test.each(['', 'Data/Sheets/'])(
  "a workbook is read where its package says: '%s'",
  async (folder) => {
    const parts = Object.entries(unzipSync(workbook({ Books: [['Title'], ['Emma']] })));
    const moved = parts.map(([path, xml]) => [
      path.replace('xl/', folder).replace('workbook', 'main'),
      xml,
    ]);
    const link = `<Relationship Id="a" Type="x/officeDocument" Target="/${folder}main.xml"/>`;
    const links = strToU8(`<Relationships>${link}</Relationships>`);
    const file = Buffer.from(zipSync({ ...Object.fromEntries(moved), '_rels/.rels': links }));
    expect((await readCatalogue(file)).books).toMatchObject([{ title: 'Emma' }]);
  },
);
