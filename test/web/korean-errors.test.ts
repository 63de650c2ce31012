import { expect, test } from 'vitest';
import { describeRefusal } from '../../shared/errors/describe.ts';
import { translator } from '../../src/i18n/translator.ts';
import { describeInBrowser } from '../support/browser.ts';
import { startLibrary } from '../support/library.ts';
import { see, withBrowser } from './browsing.ts';
import { choose } from './staff/files.ts';

const AS_FILE = { headers: { 'content-type': 'application/octet-stream' } };
const WORDING = '/notices/wording/overdue/ko';

/** As the browser does it: from the body of the answer, without its `detail`. */
const inKorean = ({ detail, ...problem }) => describeRefusal(translator('ko'), problem);

test('what the server says about a field has a Korean sentence', async () => {
  const { admin } = await startLibrary('sqlite');
  const uploads = `/stocktakes/${(await admin.post('/stocktakes', {})).body.id}/uploads`;
  const slips = [
    ['patch', '/settings', { closedDates: ['2027-03-09/2027-03-01'] }, '마지막 날'],
    ['patch', '/settings', { publicUrl: 'library' }, '경로 없는 주소'],
    ['patch', '/settings/members', { emailDomains: ['a b'] }, '도메인만'],
    ['patch', '/settings/members', { schoolYearStart: '02-30' }, '해마다'],
    ['patch', '/settings/mail', { host: 'smtp://mail' }, '서버 이름만'],
    ['patch', '/settings/backups', { folder: 'backups' }, '전체 경로'],
    ['patch', '/settings/backups', { keep: 400 }, '365 이하'],
    ['patch', WORDING, { body: '{nmae} {books}' }, '{nmae} 대신'],
    ['patch', WORDING, { body: 'Hello' }, '{books} 항목이 한 번'],
    ['patch', WORDING, { subject: '{books}' }, '제목에는 {books}'],
    ['post', '/rules', { category: null, type: null }, '회원 구분이나'],
    ['post', '/loans/due-dates', { dueOn: '2020-01-01' }, '지난 날짜'],
    ['post', '/members', { name: 'Bo', email: 'bo' }, '이메일 주소'],
    ['post', uploads, Buffer.from('%PDF-1.4'), 'TXT나 CSV'],
    ['post', uploads, Buffer.from('B1\n9.78044E+12\n'), '2행의 "9.78044E+12"'],
    ['post', uploads, Buffer.from('Barcode\n'), '등록번호가 없습니다'],
  ];
  for (const [method, path, body, korean] of slips) {
    const answer = await admin[method](path, body, Buffer.isBuffer(body) ? AS_FILE : {});
    expect(inKorean(answer.body), answer.body.detail).toContain(korean);
  }
});

test('a barcode that cannot be printed is named in Korean', async () => {
  const { admin, book } = await startLibrary('sqlite');
  await book({ barcode: '책1' });
  const { body } = await admin.get('/labels/books?kind=barcode&sheet=a4-40');
  expect(inKorean(body)).toMatch(/인쇄할 수 없는 글자.*책1/);
});

describeInBrowser('a file that cannot be imported', () => {
  const open = withBrowser();

  test('is explained in Korean alone', async () => {
    const library = await startLibrary('sqlite');
    const page = await open(library, '/import', { as: library.admin, language: 'ko' });
    const files = [
      ['<html></html>', '웹 페이지입니다'],
      ['Title\n"Momo\n', '2행에 닫히지 않은 따옴표'],
      ['Title,Author\n', '머리글만'],
    ];
    for (const [content, korean] of files) {
      await page.goto('/app/import');
      await choose(page, 'list.csv', content);
      await see(page.getByRole('alert'), korean);
      expect(await page.getByRole('alert').innerText()).not.toMatch(/[a-z]{3,} [a-z]{2,}/);
    }
  });
});
