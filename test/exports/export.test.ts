import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csvLine } from '../../src/files/write-csv.ts';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { emptyLibrary, imported, lines, numbered, transferring } from '../support/importing.ts';
import { startLibrary } from '../support/library.ts';
import { marc, record } from '../support/sample-files.ts';

const FORMATS = ['csv', 'marc', 'marcxml'];

const CATALOGUE = lines(
  'Title,Volume,Author,ISBN,Publisher,Year,Language,Subjects,Original script,Copies,Barcode,Call number,Type,Location,State',
  '소년이 온다,,한강,9780306406157,창비,2014,kor,역사; 광주,少年,1,0012,813.70,Book,Hall,',
  '소년이 온다,,한강,9780306406157,,,,,,1,"A,1",3-2,,,damaged',
  'Ends with a stop.,2.,"Doe, J.; Roe /",12345,Smith & <Co>.,-720,English,,,2,,,,,lost',
  'No copies,,,,,,,,,0,,,,,',
);

describeEachDatabase('exporting', (kind) => {
  test.each(FORMATS)('a catalogue is the same after a trip through %s', async (format) => {
    const library = await emptyLibrary(kind);
    await library.import('catalogue', CATALOGUE);
    const file = await library.export('catalogue', format);
    const copy = await imported(file);
    expect(copy.books).toEqual(await library.shelf());
    expect(copy.books).toHaveLength(5);
    expect(await copy.rows('select marc from titles where marc is not null')).toEqual([]);
    expect((await library.import('catalogue', file)).status).toBe('unchanged');
  });

  test('members and loans, past ones too, are the same after a trip', async () => {
    const [library, copy] = [await emptyLibrary(kind), await emptyLibrary(kind)];
    await library.import('catalogue', CATALOGUE);
    await library.import(
      'members',
      lines(
        'Card,Name,Email,Language,Category,Grade,Class,Number,Expires,State,Block reason',
        '007,=Ada,ada@example.org,ko,Pupil,03,1-2,4,2040-01-02,,',
        'B,Bo,,,,,,,,retired,Lost a book',
      ),
    );
    await library.import(
      'loans',
      lines(
        'Card,Barcode,Loaned,Due,Returned,Renewals',
        ',0012,2019-01-02T03:04:05.678Z,2019-01-20,2019-01-10T10:00Z,',
        '007,0012,2019-02-02,2019-02-20,2019-02-10,1',
        'B,0012,2020-01-02,2020-01-20,,2',
      ),
    );
    for (const what of ['catalogue', 'members', 'loans']) {
      const file = await library.export(what);
      expect(await copy.import(what, file)).toMatchObject({ status: 'done', skipped: 0 });
      expect(await copy.export(what)).toBe(file);
      expect((await library.import(what, file)).status).toBe('unchanged');
    }
    expect(await copy.people()).toEqual(await library.people());
    expect(await copy.export('loans')).toContain(
      '2019-01-02T03:04:05.678Z,2019-01-20,2019-01-10T10:00:00.000Z',
    );
    expect(await copy.faults()).toEqual([]);
  });

  test('staff download each export as a file', async () => {
    const { admin, book } = await startLibrary(kind);
    await admin.post('/holds', { titleId: (await book({ title: '소년이 온다' })).titleId });
    const { headers, text } = await admin.get('/exports/catalogue?format=marcxml');
    expect(headers['content-disposition']).toBe('attachment; filename="catalogue.xml"');
    expect(text).toMatch(/소년이 온다.*<\/collection>\n$/s);
    expect((await admin.get('/exports/holds')).text).toContain('ADMIN,Test Admin,소년이 온다');
    expect(outcome(await admin.get('/exports/members?format=marc'))).toBe('400 VALIDATION_FAILED');
  });

  test('MARC fields and subfields that are not used survive, and edits are written into the record', async () => {
    const server = await startLibrary(kind);
    const library = transferring(server.services);
    const unused = ['001 x9', '500   $aSigned.', '650  0$aLove.', '700 1 $aLee, A.,$eillustrator.'];
    await library.import(
      'catalogue',
      marc(
        record(...unused, '245 10$aEmma /$cAusten.', '952   $pA1$o823$g9.99', '952   $pA2$g5.00'),
      ),
    );
    const [first, second] = (await server.admin.get('/books')).body.items;
    await server.admin.patch(`/books/${first.id}`, {
      title: 'Emma II',
      isbn: '0306406152',
      callNumber: '824',
    });
    await server.admin.delete(`/books/${second.id}`);
    const copy = await imported(await library.export('catalogue', 'marc'));
    const [{ marc: kept }] = await copy.rows('select marc from titles');
    const fields = kept
      .slice(0, -1)
      .replaceAll('\x1f', '$')
      .split('\x1e')
      .slice(1)
      .map((text) => text.replace(/^.../, '$& '));
    expect(fields.sort()).toEqual(
      [
        ...unused,
        '020   $a9780306406157',
        '245 10$aEmma II$cAusten.',
        '952   $pA1$o824$g9.99$aMAIN$bMAIN',
      ].sort(),
    );
  });
});

test.each(['=1+1', '+1', '-1', '@SUM(A1)', '=HYPERLINK("http://example.org";"x")', "'=quoted"])(
  'the title %s is text to a spreadsheet, and comes back unchanged',
  async (title) => {
    const server = await startLibrary('sqlite');
    await server.book({ title });
    const file = await transferring(server.services).export('catalogue');
    expect(file).toMatch(/^\ufeffTitle,.*\r\n"?'/);
    expect((await imported(file)).books[0].title).toBe(title);
  },
);

test('a title too large for one MARC21 record takes several, and comes back whole', async () => {
  const subjects = '가'.repeat(9000);
  const library = await imported(
    lines(
      'Title,Subjects,Barcode,Location',
      `Maths,${subjects},0,Store`,
      ...numbered(3000, (n) => `Maths,,${n},The store room`),
    ),
  );
  const file = await library.export('catalogue', 'marc');
  const sizes = file.split('\x1d').map((text) => Buffer.byteLength(text));
  expect([sizes.length > 2, Math.max(...sizes) < 99_999]).toEqual([true, true]);
  expect((await imported(file)).books).toEqual(library.books);
});

test.each(FORMATS)('any details come back from %s', async (format) => {
  const text = fc.string({ unit: fc.constantFrom(...`aZé한0 1.,;:/='"<>&$-`), maxLength: 8 });
  const rows = fc.sample(fc.array(text, { minLength: 9, maxLength: 9 }), { seed: 5, numRuns: 400 });
  const header = 'Title,Volume,Author,ISBN,Publisher,Language,Subjects,Original script,Call number';
  const library = await imported(`${header}\n${rows.map(csvLine).join('')}`);
  expect(library.books.length).toBeGreaterThan(300);
  expect((await imported(await library.export('catalogue', format))).books).toEqual(library.books);
});
