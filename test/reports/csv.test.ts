import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { addBooks } from '../../src/catalogue/book-writing.ts';
import { allPages, lend } from '../members/setup.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { startLibrary } from '../support/library.ts';

const REPORTS = [
  'overdue',
  'loans',
  'groups',
  'members',
  'most-borrowed',
  'never-borrowed',
  'holdings',
];

describeEachDatabase('reports as CSV', (kind) => {
  test("a spreadsheet gets headings in the library's language, and text that stays text", async () => {
    const library = await startLibrary(kind);
    const member = await library.member({
      name: '=1+1',
      card: '007',
      grade: '3',
      group: '3-2',
      number: 4,
    });
    await lend(library, member, { title: '소년이 "온다", 1', barcode: 'B1' });
    library.setTime('2027-03-17T09:00Z');
    const download = () => library.admin.get('/reports/overdue?format=csv');
    const { text, headers } = await download();
    expect(headers['content-disposition']).toBe('attachment; filename="overdue.csv"');
    expect(text.split('\r\n')).toEqual([
      '\ufeffGrade,Class,Number,Name,Card,Title,Volume,Barcode,Due date,Days overdue',
      `3,"=""3-2""",4,'=1+1,"=""007""","소년이 ""온다"", 1",,B1,2027-03-15,2`,
      '',
    ]);
    await library.admin.patch('/settings', { language: 'ko' });
    expect((await download()).text).toMatch(/^\ufeff학년,반,번호,이름/);
  });

  test('each has all the rows of its JSON, however many reads that takes', async () => {
    const library = await startLibrary(kind);
    const { book } = await lend(library, library.admin);
    const copies = Array(2100).fill({ titleId: book.titleId });
    await library.database.transaction((tx) => addBooks(tx, copies, new Date()));
    library.setTime('2027-03-17T09:00Z');
    for (const name of REPORTS) {
      const items = await allPages(library.admin, `/reports/${name}?limit=1000`);
      const { text } = await library.admin.get(`/reports/${name}?format=csv&limit=1`);
      const rows = parse(text, { bom: true, columns: true });
      expect(items.length).toBeGreaterThan(0);
      expect(rows.map((row) => row.Barcode)).toEqual(items.map((item) => item.barcode));
    }
  });
});
