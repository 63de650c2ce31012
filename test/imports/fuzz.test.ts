import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Problem } from '../../src/errors/problem.ts';
import { readDelimited } from '../../src/files/delimited.ts';
import { bufferSource, piecesOf } from '../../src/files/source.ts';
import { readCell, tidy } from '../../src/files/tables/cells.ts';
import { csvLine } from '../../src/files/write-csv.ts';
import { openCatalogueFile } from '../../src/imports/catalogue/file.ts';
import { readIso2709 } from '../../src/marc/read-iso2709.ts';
import { readMarcXml } from '../../src/marc/read-marcxml.ts';
import { toMarcXml } from '../../src/marc/write-marc.ts';
import { itemsOf } from '../support/reading.ts';
import { marc, record, workbook } from '../support/sample-files.ts';

const RUNS = { seed: 5, numRuns: Number(process.env.FUZZ_RUNS ?? 200) };

const inPieces = (text, size) => ({
  size: Buffer.byteLength(text),
  async *read() {
    yield* piecesOf(Buffer.from(text), size);
  },
});

const pieceSize = fc.integer({ min: 1, max: 60 });
const SAMPLE = record(
  '001 x',
  '020   $a0439023483',
  '245 10$aÉmile :$b소년',
  '049   $lA1$lA2',
  '880 00$6245$a\x1b$1!0"',
  '990   $y12$2lendonce',
);
const SHEET =
  '<worksheet><row r="1"><c r="A1" t="inlineStr"><is><t>Title</t></is></c></row><row r="2"><c r="A2" s="1"><v>45000</v></c><c r="B2" t="s"><v>0</v></c></row></worksheet>';

const damaged = (file) =>
  fc
    .array(
      fc.tuple(
        fc.nat(),
        fc.nat(6),
        fc.oneof(
          fc.uint8Array({ maxLength: 4 }),
          fc.constantFrom(
            '"',
            '\x1b',
            '\x1d',
            '\x1e',
            '\x1f',
            '\0',
            '<',
            '-1',
            '9e99',
            '\n',
            '&#0;',
          ),
        ),
      ),
      { minLength: 1, maxLength: 5 },
    )
    .map((cuts) =>
      cuts.reduce((bytes, [place, length, added]) => {
        const at = place % (bytes.length + 1);
        return Buffer.concat([
          bytes.subarray(0, at),
          Buffer.from(added),
          bytes.subarray(at + length),
        ]);
      }, Buffer.from(file)),
    );

test.each([
  ['MARC21', damaged(marc(SAMPLE, SAMPLE))],
  ['MARCXML', damaged(`<collection>${toMarcXml(SAMPLE)}</collection>`)],
  ['CSV', damaged('Title,ISBN,Copies,Year\n"Émile, 소년",0439023483,2,1999\nEmma,,,\n')],
  ['workbook', damaged(workbook({ Books: [['Title'], ['Emma']] }))],
  [
    'worksheet',
    damaged(SHEET).map((xml) => workbook({ Books: [] }, { 'xl/sheet0.xml': xml.toString() })),
  ],
])('a damaged %s file gives storable records or a refusal, never a crash', async (_, files) => {
  const read = async (bytes) =>
    itemsOf((await openCatalogueFile({ source: bufferSource(bytes), options: {} })).entries());
  await fc.assert(
    fc.asyncProperty(files, async (bytes) => {
      const found = await read(bytes).catch((error) => error);
      if (!Array.isArray(found)) return void expect(found).toBeInstanceOf(Problem);
      expect(JSON.stringify(found)).not.toMatch(/(?<!\\)\\u(0000|d[89a-f])/);
      for (const { title, problems } of found) expect(title ?? problems[0]).toBeDefined();
    }),
    RUNS,
  );
});

test('any record comes back from both MARC formats, however the file is cut into pieces', async () => {
  const text = fc
    .string({ unit: 'grapheme', maxLength: 12 })
    .filter((value) => !/[$\ufffe\uffff]|&#x/.test(value));
  const records = fc.array(
    fc
      .array(text, { minLength: 1, maxLength: 4 })
      .map((texts) => record(...texts.map((value) => `500 1 $a${value}`))),
    { minLength: 1, maxLength: 3 },
  );
  await fc.assert(
    fc.asyncProperty(records, pieceSize, async (given, size) => {
      const xml = `<collection>${given.map(toMarcXml).join('')}</collection>`;
      for (const batches of [
        readIso2709(inPieces(marc(...given), size), 'utf-8'),
        readMarcXml(inPieces(xml, size), 'utf-8'),
      ]) {
        expect((await itemsOf(batches)).map((item) => item.record)).toEqual(given);
      }
    }),
    RUNS,
  );
});

test('any text comes back from an exported cell', async () => {
  const cell = fc.string({ unit: fc.constantFrom(...`='"+-@0 1.,;e한`) }).map(tidy);
  await fc.assert(
    fc.asyncProperty(
      fc.array(cell, { minLength: 2, maxLength: 5 }),
      pieceSize,
      async (cells, size) => {
        const [row] = await itemsOf(readDelimited(inPieces(csvLine(cells), size), 'utf-8', ','));
        expect(row.cells.map(readCell)).toEqual(cells);
      },
    ),
    RUNS,
  );
});
