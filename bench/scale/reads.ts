import { anyOf, type Size, sampleTitle } from './library.ts';
import type { Stopwatch } from './stopwatch.ts';

/** Pages and single rows, which should cost the same in any library. */
const READS = `
  /health /ready /metrics /openapi.json /library /me /audit /audit?memberId={member}
  /members /members?sort=group /members?sort=card /members?sort=newest /members?q={name}
  /members?grade=1&group=2 /members?category=Teacher /members?status=expired /members?status=blocked
  /members?status=blocked&sort=group /members?category=Teacher&sort=card /members?status=retired
  /members?category=Pupil&sort=group /members?role=member&sort=newest /members?grade=2&sort=newest
  /members/{member} /members/{member}/standing /invitations /tokens /mail
  /books /books?cursor={lateBooks} /books?sort=newest /books?status=on-loan /books?status=available
  /books?status=lost /books?status=on-hold-shelf /books?location=Room+2 /books?titleId={title}
  /books?barcode=B{book} /books/{book}
  /titles /titles?q=the /titles?q={words} /titles?available=true /titles?language=ko
  /titles/{title} /titles/filters /intake
  /loans /loans?cursor={lateLoans} /loans?status=open /loans?status=overdue /loans?status=returned
  /loans?memberId=1 /loans?memberId=1&status=open /loans?bookId=1
  /holds /holds?status=ready /holds?titleId={title} /holds?memberId={member} /holds/pull-list
  /desk/scans?code=C{member} /desk/scans?code=B{book} /desk/members?q={name}
  /desk/members?grade=1&group=2 /desk/members/{member} /desk/members/1 /desk/cards /desk/reviews
  /notices?kind=overdue /notices?kind=due-soon /notices?kind=hold-ready /notices/wording
  /reports/overdue /reports/overdue?grade=1&group=2
  /labels/sheets /labels/books?titleId={title} /labels/blank?barcodes=X{book}
  /labels/cards?grade=1&group=2 /labels/class-sheets?grade=1&group=2
  /labels/poster?address=https://library.example
  /rules /stocktakes /imports /backups`;

const cursorAt = (id: number) => Buffer.from(`${id}:`).toString('base64url');

export async function timeReads(admin: Stopwatch, size: Size, round: number) {
  const [member, title] = [anyOf(size.members, round), anyOf(size.books * 0.4, round)];
  const values = {
    member,
    title,
    book: anyOf(size.books, round),
    name: sampleTitle(member).author,
    words: sampleTitle(title).title,
    lateBooks: cursorAt(size.books - 200),
    lateLoans: cursorAt(1200),
  };
  for (const path of READS.trim().split(/\s+/)) await admin.call(`GET ${path}`, values);
}
