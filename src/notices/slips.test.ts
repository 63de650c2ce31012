import { expect, test } from 'vitest';
import { writeSlip } from './slips.ts';

const MEMBER = { name: 'Ada', card: 'M1', grade: '3', group: '2' };

function slip(kind, language, book = {}) {
  const wording = { kind, language, subject: '{group} {name} {card} {library}', body: '{books}' };
  const books = [{ title: 'Emma', barcode: 'B1', day: '2027-03-15', daysOverdue: 0, ...book }];
  return writeSlip(wording, 'Hill', MEMBER, books);
}

test.for([
  ['due-soon', 'en', 0, '- Emma (B1): due March 15, 2027'],
  ['overdue', 'en', 1, '- Emma (B1): due March 15, 2027, 1 day overdue'],
  ['overdue', 'en', 1200, '- Emma (B1): due March 15, 2027, 1200 days overdue'],
  ['hold-ready', 'en', 0, '- Emma (B1): collect by March 15, 2027'],
  ['taken-over', 'en', 0, '- Emma (B1)'],
  ['overdue', 'ko', 1, '- Emma (B1): 반납일 2027년 3월 15일, 1일 연체'],
  ['hold-ready', 'ko', 0, '- Emma (B1): 2027년 3월 15일까지 보관'],
])('a line of %s in %s, %i days late', ([kind, language, daysOverdue, text]) => {
  expect(slip(kind, language, { daysOverdue })).toEqual({ subject: '3-2 Ada M1 Hill', text });
});

test("a title stays as it is, on one line, even where it looks like i18next's syntax", () => {
  const title = '{{day}} $t(mail:test.text)\n<b> $& {name}';
  expect(slip('due-soon', 'en', { title }).text).toBe(
    '- {{day}} $t(mail:test.text) <b> $& {name} (B1): due March 15, 2027',
  );
});
