import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { lines, numbered, problemsOf, readCatalogue } from '../../../test/support/reading.ts';
import { workbook } from '../../../test/support/sample-files.ts';

const namesIn = ({ books }) => books.map(({ title, author }) => [title, author]);

describe.each([
  [
    'Czech',
    'windows-1250',
    [
      ['Příliš žluťoučký kůň', 'Božena Němcová'],
      ['Osudy dobrého vojáka Švejka', 'Jaroslav Hašek'],
      ['Kytice: š č ť', 'Karel Čapek'],
    ],
  ],
  [
    'Korean',
    'cp949',
    [
      ['소년이 온다', '한강'],
      ['똠방각하', '최기인'],
    ],
  ],
  [
    'French',
    'windows-1252',
    [
      ['Contes et légendes', 'Émile Zola'],
      ['L’œuvre', 'Zola'],
    ],
  ],
])('%s text', (_, codePage, rows) => {
  const text = lines('Title,Author', ...rows);
  test.each([
    ['utf-8', false],
    ['utf-8', true],
    ['utf-16le', false],
    ['utf-16le', true],
    ['utf-16be', true],
    [codePage, false],
  ])('is the same in %s, with a byte-order mark: %s', async (encoding, addBOM) => {
    const library = await readCatalogue(iconv.encode(text, encoding, { addBOM }));
    expect([library.layout.encoding, namesIn(library)]).toEqual([encoding, rows]);
  });

  test('is the same when decomposed', async () => {
    expect(namesIn(await readCatalogue(text.normalize('NFD')))).toEqual(rows);
  });
});

test('the encoding is told by the whole file, and can be set', async () => {
  const late = iconv.encode(
    lines('Title', ...numbered(9000, (n) => `Plain ${n}`), '소년이 온다'),
    'cp949',
  );
  expect((await readCatalogue(late)).books.at(-1).title).toBe('소년이 온다');
  const short = iconv.encode(lines('Title', 'Ťok'), 'cp852');
  expect((await readCatalogue(short, { encoding: 'cp852' })).books[0].title).toBe('Ťok');
  expect(problemsOf(await readCatalogue(short, { encoding: 'utf-8' }))).toEqual(['2 TEXT_GARBLED']);
});

const CLEAN = [
  ['Emma', 'Austen, Jane'],
  ['The "Best" Poems', 'Various'],
];
const EMMA = 'Emma,"Austen, Jane"';
const POEMS = '"The ""Best"" Poems",Various';

test.each([
  ['semicolons', 'Title;Author\nEmma;Austen, Jane\nThe "Best" Poems;Various'],
  ['tabs', 'Title\tAuthor\nEmma\tAusten, Jane\nThe "Best" Poems\tVarious\n'],
  ['bars', 'Title|Author\nEmma|Austen, Jane\nThe "Best" Poems|Various\n'],
  ['a separator hint', 'sep=;\nTitle;Author\nEmma;Austen, Jane\nThe "Best" Poems;Various\n'],
  ['mixed line ends', `Title,Author\r\n${EMMA}\r${POEMS}\n`],
  [
    'a title above the header',
    lines('Our books, 2027', '', 'Printed on Monday,', 'Title,Author', EMMA, POEMS),
  ],
  ['empty rows', lines('', 'Title,Author', ',', EMMA, '  ', POEMS, ',,,')],
  ['another header case', lines(' TITLE ,author*', EMMA, POEMS)],
  ['spaces around cells', lines('Title, Author', 'Emma\u00a0 , "Austen,  Jane" ', POEMS)],
  ['a line break in a cell', lines('Title,Author', 'Emma,"Austen,\nJane"', POEMS)],
  ['the header again on each page', lines('Title,Author', EMMA, 'Title,Author', POEMS)],
  ['empty columns around it', lines(',Title,Author,,', `,${EMMA},,`, `,${POEMS}`)],
  [
    'an empty column before tabs',
    lines('\tTitle\tAuthor', ...CLEAN.map((row) => ['', ...row].join('\t'))),
  ],
  ['a fence and a rule', lines('```csv', 'Title,Author', '-----,------', EMMA, POEMS, '```')],
  ['an end-of-file mark', `${lines('Title,Author', EMMA, POEMS)}\x1a`],
  [
    'a workbook',
    workbook({ Notes: [['Ask Kim']], Books: [['Our books'], [], ['Title', 'Author'], ...CLEAN] }),
  ],
])('a file with %s gives the same books as a clean one', async (_, file) => {
  const library = await readCatalogue(file);
  expect([namesIn(library), library.problems]).toEqual([CLEAN, []]);
});

const sheetOf = (xml) => workbook({ Books: [] }, { 'xl/sheet0.xml': xml });
const LAUGHS = '<!DOCTYPE a [<!ENTITY b "bbbbbbbb"><!ENTITY c "&b;&b;&b;&b;">]>';

test.each([
  ['no bytes', '', 'FILE_EMPTY'],
  ['a header alone', 'Title,Author\n', 'FILE_EMPTY'],
  ['an old workbook', Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'FORMAT_UNSUPPORTED'],
  ['a web page', '<html><table><tr><td>Title', 'FORMAT_UNSUPPORTED'],
  ['XML without records', '<?xml version="1.0"?><books/>', 'FORMAT_UNSUPPORTED'],
  ['half a workbook', workbook({ Books: [['Title'], ['Emma']] }).subarray(0, 300), 'FILE_DAMAGED'],
  ['a row without an end', `Title\nEmma\n${'x'.repeat(1_200_000)}`, 'FILE_DAMAGED'],
  ['a zip bomb', sheetOf(`<worksheet>${' '.repeat(20_000_000)}</worksheet>`), 'FILE_UNSAFE'],
  [
    'entities in MARCXML',
    `<?xml version="1.0"?>${LAUGHS}<collection>&c;</collection>`,
    'FILE_UNSAFE',
  ],
  ['entities in a workbook', sheetOf(`${LAUGHS}<worksheet>&c;</worksheet>`), 'FILE_UNSAFE'],
  ['endless nesting', `<collection>${'<a>'.repeat(100_000)}`, 'FILE_UNSAFE'],
])('a file with %s is refused with its cause', async (_, file, code) => {
  await expect(readCatalogue(file)).rejects.toMatchObject({ code });
});
