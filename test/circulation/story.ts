import { getLoan } from '../../src/circulation/loans/loan.ts';
import { NO_OVERRIDES } from '../../src/circulation/overrides.ts';
import { createCirculation } from '../../src/circulation/service.ts';
import { underKeys } from '../../src/http/commands.ts';
import { refusalResponse } from '../../src/http/responses.ts';
import { START } from '../support/library.ts';

export const MEMBERS = 3;
/** The title and type of each book. */
export const SHELF = [
  ['A', null],
  ['A', null],
  ['A', 'DVD'],
  ['B', 'DVD'],
  ['B', null],
];

const HOUR_MS = 60 * 60 * 1000;

/** Shows all that a result holds. */
async function respond(tx, { kind, refusal, openLoan: loan, ...result }, now) {
  if (refusal) return refusalResponse({ ...refusal, loan });
  const shown = kind === 'lent' ? await getLoan(tx, result.loanId, now) : result;
  const status = { lent: 201, returned: 200, 'under-review': 202 }[kind];
  return { status, headers: {}, body: JSON.stringify(shown) };
}

/** Plays steps on members and books of its own, and tells what came of them in terms free of ids. */
export class Story {
  static #count = 0;
  name = `story ${++Story.#count}`;
  nowMs = Date.parse(START);
  batchSizes = [];
  answers = [];
  failingBookId;

  static async begin(desk) {
    const story = new Story();
    story.desk = desk;
    desk.setTime(story.nowMs);
    // Every story begins at the same instant, which to the server is a jump.
    await desk.admin.post('/clock/confirm', { time: START });
    story.members = await desk.members(MEMBERS);
    story.books = [];
    for (const [title, type] of SHELF) {
      story.books.push(await desk.book({ title: `${story.name} ${title}`, type }));
    }
    story.operations = story.#watchedOperations(desk.services);
    return story;
  }

  #watchedOperations({ idempotency }) {
    const failAfterHistory = ({ bookId }) => {
      if (bookId === this.failingBookId) throw new Error('Injected failure');
    };
    const batchHandler = (handler, load) =>
      idempotency.batchHandler((tx, commands, facts) => {
        this.batchSizes.push(commands.length);
        return handler(tx, commands, facts);
      }, load);
    const watched = { batchHandler, handler: (handler) => idempotency.handler(handler) };
    const circulation = createCirculation(failAfterHistory);
    return {
      lend: underKeys(watched, circulation.lend),
      takeBack: underKeys(watched, circulation.return),
    };
  }

  async play(step, { isBatched }) {
    this.nowMs += step.hoursLater * HOUR_MS;
    this.desk.setTime(this.nowMs);
    if (!step.scans) return void this.answers.push(await this.#playSingle(step));

    this.failingBookId = this.books[step.failingBook]?.id;
    const send = (scan) => this.#send(step.kind, scan);
    if (!isBatched) for (const scan of step.scans) this.answers.push(await send(scan));
    else this.answers.push(...(await Promise.all(step.scans.map(send))));
  }

  async #playSingle({ kind, member, book }) {
    const [caller, { barcode, titleId }] = [this.members[member], this.books[book]];
    if (kind === 'sweep') return this.desk.tasks.run('holds');
    const send = {
      hold: () => caller.post('/holds', { titleId }),
      renew: () => this.desk.admin.post('/desk/renewals', { barcode }),
      takeOver: () => this.desk.checkOut(caller, { barcode }, { override: true }),
      cancel: async () =>
        caller.delete(`/holds/${(await caller.get('/holds')).body.items[0]?.id ?? 1e9}`),
    };
    const { status, body } = await send[kind]();
    return { status, body };
  }

  async #send(kind, { member, book, hoursAgo, key, keepRefusal }) {
    const now = new Date(this.nowMs);
    const at = new Date(this.nowMs - hoursAgo * HOUR_MS);
    const command = {
      memberId: this.members[member].id,
      bookId: this.books[book].id,
      scanned: hoursAgo === null ? undefined : { at, uncertaintyMs: 0 },
      item: { kind: 'copy', bookId: this.books[book].id },
      overrides: NO_OVERRIDES,
      channel: 'desk',
      actorId: this.desk.admin.id,
      now,
    };
    const fingerprint = `${kind} ${member} ${book} ${hoursAgo}`;
    try {
      const identity = { scope: this.name, key, fingerprint, keepRefusal };
      const { response, replayed } = await this.operations[kind](
        { command, respond: (tx, result) => respond(tx, result, now) },
        identity,
      );
      return {
        status: response.status,
        replayed,
        body: JSON.parse(Buffer.from(response.body).toString()),
      };
    } catch (error) {
      return { failure: error.message };
    }
  }

  /** The answers and the stored rows. Each id becomes a place in its own list. */
  async told() {
    const among = (list) => `(${list.map(({ id }) => id)})`;
    const rows = (table, where) =>
      this.desk.rows(`select * from ${table} where ${where} order by 1`);
    const ofBooks = `book_id in ${among(this.books)}`;
    const stored = {
      loans: await rows('loans', ofBooks),
      active: await rows('active_loans', ofBooks),
      holds: await rows('holds', `member_id in ${among(this.members)}`),
      suspensions: await this.desk.rows(
        `select member_id, loan_id, last_day from suspensions where member_id in ${among(this.members)} order by loan_id`,
      ),
      idle: await rows('idle_returns', ofBooks),
      reviews: await rows('scan_reviews', ofBooks),
    };
    const places =
      (list, field = 'id') =>
      (value) =>
        list.findIndex((item) => item[field] === value);
    const placeBy = {
      memberid: places(this.members),
      bookid: places(this.books),
      barcode: places(this.books, 'barcode'),
      titleid: places(this.books, 'titleId'),
      title: places(this.books, 'title'),
      loanid: places(stored.loans),
      holdid: places(stored.holds),
      reviewid: places(stored.reviews),
    };
    function withoutIds(name, value) {
      const kind = 'placedAt' in this || 'placed_at' in this ? 'holdid' : 'loanid';
      // A bare id is that of a hold or of a loan, whose rows are compared anyway.
      if (name === 'id' && Object.keys(this).length === 1) return 'new';
      return placeBy[name === 'id' ? kind : name.replace('_', '').toLowerCase()]?.(value) ?? value;
    }
    const reviews = stored.reviews.map(({ id: _, ...review }) => review);
    return JSON.parse(JSON.stringify({ answers: this.answers, ...stored, reviews }, withoutIds));
  }
}
