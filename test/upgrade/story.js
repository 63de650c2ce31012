// What happened in the recorded library, and what is asked of it afterwards.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

export const OPENED_AT = '2027-03-01T09:00:00.000Z';
export const RECORDED_AT = '2027-03-20T10:00:00.000Z';
const PASSWORD = 'correct horse';
const PIXEL = Buffer.from('R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=', 'base64');
const WHOLE = { prefer: 'return=representation' };

/** Each is sent once in the story, and again after the upgrade. */
const KEYED = [
  ['ada', 'POST /loans', { bookId: 7 }, { key: 'borrow' }],
  ['admin', 'POST /desk/checkouts', { card: 'CY', barcode: 'B2' }, { key: 'lend', headers: WHOLE }],
  ['ada', 'POST /loans', { bookId: 4 }, { key: 'no', headers: { 'idempotency-refusals': 'keep' } }],
  ['admin', 'POST /members', { name: 'Hal', card: 'HAL', password: PASSWORD }, { key: 'hal' }],
  ['admin', 'POST /members', { name: 'Gone', card: 'GONE' }, { key: 'gone', headers: WHOLE }],
];

/** Sends `[who, 'METHOD /path', body, options]`. An import is asked again until it has stopped. */
export async function ask(callers, [who, route, body, options]) {
  const answer = await callers[who].send(...route.split(' '), body ?? undefined, options);
  const isWorking = /^GET \/imports\/\d+$/.test(route) && /ing$/.test(answer.body.status);
  if (!isWorking || answer.body.status === 'asking') return answer;
  await sleep(50);
  return ask(callers, [who, route]);
}

/** Fills a library in which `callers.admin` is signed in, and adds the other callers' credentials. */
export async function liveIn(callers, { setTime, runTasks, mailSettings }) {
  async function must(who, route, body, options) {
    const answer = await ask(callers, [who, route, body, options]);
    assert(answer.status < 300, `${route}: ${answer.text}`);
    return answer.body;
  }
  const admin = (...request) => must('admin', ...request);
  async function upload(kind, rows, isStarted = true) {
    const file = Buffer.concat(rows.flatMap((row) => [Buffer.from(row), Buffer.from('\n')]));
    const { id } = await admin(`POST /imports?kind=${kind}&name=${kind}.csv`, file);
    await admin(`GET /imports/${id}`);
    if (isStarted) await admin(`POST /imports/${id}/start`);
    return admin(`GET /imports/${id}`);
  }

  await admin('PATCH /settings', {
    ...{ libraryName: '언덕 Library', publicUrl: 'https://library.example', lateness: 'suspend' },
    ...{ timeZone: 'Asia/Seoul', closedWeekdays: [7], closedDates: ['12-24/01-02'] },
  });
  await admin('PATCH /settings/mail', mailSettings);
  await admin('PATCH /settings/members', { emailDomains: ['school.example'] });
  await admin('PATCH /settings/notices', { overdueEveryDays: 5 });
  await admin('PATCH /rules/default', { maxLoans: 5 });
  await admin('POST /rules', { type: 'DVD', loanDays: 3 });
  await admin('PUT /notices/wording/hold-ready/en', {
    subject: 'Come by',
    body: 'Waiting: {books}',
  });
  await admin('POST /invitations', { label: 'Class 3', group: '3', days: 60 });
  for (const [card, fields] of Object.entries({
    ADA: { name: 'Ada Reader', email: 'ada@school.example', password: PASSWORD, grade: '3' },
    BO: { name: '김보라', email: 'bo@school.example', language: 'ko', group: '2', number: 7 },
    CY: { name: 'Cy Waiting', email: 'cy@school.example', expiresOn: '2028-02-29' },
    DI: { name: 'Di Blocked', email: 'di@school.example', blocked: true, blockReason: 'Lost card' },
    EVE: { name: 'Eve Late', password: PASSWORD },
  })) {
    await admin('POST /members', { card, ...fields });
  }
  const { token } = await admin('POST /tokens', { name: 'Phone', memberId: 2 });
  callers.ada.headers.authorization = `Bearer ${token}`;
  const titles = [
    '소년이 온다',
    '소년이 온다',
    'Emma',
    'Dune',
    'Walden',
    'Ulysses',
    'Dune.',
    'Kim',
  ];
  for (const [index, title] of titles.entries()) {
    await admin('POST /books', { title, barcode: `B${index + 1}`, callNumber: `81${index}` });
  }
  await admin('POST /titles/3/merge', { titleIds: [6] });
  await admin('PUT /titles/2/cover', PIXEL);
  await admin('POST /intake', { isbn: '9780306406157' });

  const lend = (card, barcode, more) => admin('POST /desk/checkouts', { card, barcode, ...more });
  await must('ada', 'POST /loans', { bookId: 1 });
  await lend('BO', 'B3');
  await must('ada', 'POST /loans/1000/notes', { text: 'Page 7 is "loose" \\ 📚' });
  await must('ada', 'POST /loans/1000/renew');
  await lend('DI', 'B4', { override: true });
  await lend('EVE', 'B5');
  await lend('EVE', 'B6');
  for (const memberId of [4, 2]) await admin('POST /holds', { titleId: 2, memberId });
  await admin('DELETE /holds/2');
  await admin('POST /holds', { titleId: 2, memberId: 2 });

  setTime(RECORDED_AT);
  for (const request of KEYED) await ask(callers, request);
  await lend('GONE', 'B8');
  await admin('POST /desk/returns', { barcode: 'B8' });
  await admin('DELETE /members/8');
  // Both are late. The second member's suspension is lifted, and then earned again by a lost book.
  await admin('POST /desk/returns', { barcode: 'B3' });
  await admin('POST /desk/returns', { barcode: 'B5' });
  await admin('DELETE /members/6/suspension');
  await admin('POST /books/6/state', { state: 'lost' });
  await admin('POST /desk/returns', { barcode: 'B8' });
  await lend('CY', 'B8', { at: OPENED_AT });
  await admin('POST /stocktakes', { name: 'Spring' });
  await admin('POST /stocktakes/1/scans', { barcodes: ['B1', 'B2', 'B6', 'NOBODY'] });

  await upload('catalogue', [
    'Title,Barcode,ISBN',
    'Beloved,N1,',
    ',N2,',
    'Sula,N3,9.78E+12',
    'Jazz,B1,',
  ]);
  await upload('members', ['Name,Card,Class,Email', 'Cy Waiting,CY,5,', 'Flo New,FLO,5,nonsense']);
  await upload('loans', ['Card,Barcode,Loan date', 'FLO,N1,2027-03-10', 'NOBODY,N3,2027-03-10']);
  assert.equal(
    (await upload('catalogue', ['<collection><record><leader>'], false)).status,
    'failed',
  );
  assert.equal((await upload('catalogue', ['Title', 'Persuasion'], false)).status, 'ready');

  await runTasks();
  await callers.browser.signIn('ADA', PASSWORD);
  for (let count = 0; count < 10; count++) await callers.stranger.signIn('EVE', 'wrong');
}

const reads = (paths) =>
  paths
    .trim()
    .split(/\s+/)
    .map((path) => ['admin', `GET ${path}`]);

export const QUESTIONS = [
  ...reads(`/settings /settings/members /settings/notices /rules/default /rules /invitations /tokens
    /notices/wording/hold-ready/en /members?status=all /members?q=김 /members/3/standing
    /members/6/standing /books /titles?q=소년 /titles?q=dune /titles/2 /intake /loans
    /loans/1000/notes /holds?status=all /desk/reviews /stocktakes/1 /stocktakes/1/unexpected /imports
    /imports/1/problems /imports/2/problems /imports/2/absent /imports/3/problems /mail
    /audit?limit=100 /reports/summary`),
  ['browser', 'GET /me'],
  ['stranger', 'POST /login', { username: 'EVE', password: PASSWORD }],
  ...KEYED,
  ['ada', 'POST /loans', { bookId: 2 }, { key: 'borrow' }],
  ['admin', 'POST /desk/checkouts', { card: 'BO', barcode: 'B8' }],
  ['admin', 'POST /desk/undo', { loanId: 1001, scan: 'return' }],
  ['admin', 'DELETE /members/6/suspension'],
  ...reads('/members/3/standing /members/6/standing'),
  ['admin', 'POST /desk/undo', { loanId: 1000, scan: 'renewal' }],
  ['ada', 'POST /loans/1000/return'],
  ...[3, 2, 1].flatMap((id) => [['admin', `POST /imports/${id}/undo`], ...reads(`/imports/${id}`)]),
  ['admin', 'POST /imports/5/start'],
  ...reads('/imports/5 /members/4 /books?barcode=N1'),
  // An erasure still finds the stored answers that name the member.
  ['admin', 'POST /desk/returns', { barcode: 'B2' }],
  ['admin', 'DELETE /members/4'],
  KEYED[1],
];
