import { setTimeout as sleep } from 'node:timers/promises';
import type { Operation } from './history.ts';
import type { Library } from './library.ts';
import type { Random } from './random.ts';
import type { Answer, Request } from './write.ts';

type Book = Library['books'][number];

const DAY_MS = 24 * 60 * 60 * 1000;
const POLL_MS = 50;

/** One member of staff, who settles each write before making the next. */
export interface Clerk extends Random {
  /** Gives the answer, if the write was confirmed and has one. */
  write(
    kind: Operation['kind'],
    target: number,
    request: Request,
    memberId?: number,
  ): Promise<Answer | undefined>;
  /** Gives undefined where no answer came. */
  readStatus(path: string): Promise<string | undefined>;
  hasGivenUp(): boolean;
}

/** What staff do, each job over and over, to the popular books and to those who borrow them. */
export function staffJobs({ books, popular, members }: Library) {
  const visitors: number[] = [];
  /** These have had time to come back, and so can be deleted. */
  const formerlyPopular: Book[] = [];
  let titlesAdded = 0;
  let isPreviewing = false;

  async function serveVisitor({ write, pick, chance }: Clerk) {
    const visitor = await write('add member', 0, ['POST', '/members', { name: 'Sample Visitor' }]);
    if (!visitor) return;
    const { id: memberId, card } = visitor;
    const { titleId } = pick(popular);
    await write('hold', titleId, ['POST', '/holds', { titleId, memberId }], memberId);
    const lend = ({ id, barcode }: Book) =>
      write('checkout', id, ['POST', '/desk/checkouts', { card, barcode }], memberId);
    // The popular books are mostly out.
    const loanId = ((await lend(pick(popular))) ?? (await lend(pick(books))))?.id;
    if (loanId) {
      const undo = (scan: 'checkout' | 'renewal' | 'return') =>
        chance(0.4) && write(`undo ${scan}`, loanId, ['POST', '/desk/undo', { loanId, scan }]);
      const giveBack = () => write('return', loanId, ['POST', `/loans/${loanId}/return`]);
      await write('renew', loanId, ['POST', `/loans/${loanId}/renew`, { override: true }]);
      await undo('renewal');
      if (!(await undo('checkout')) && (await giveBack()) && (await undo('return'))) {
        await giveBack();
      }
    }
    visitors.push(memberId);
    // An erasure drops the lists of members and loans that wait to be imported.
    while (!isPreviewing && visitors.length > 0) {
      const id = visitors.pop() as number;
      await write('erase member', id, ['DELETE', `/members/${id}`]);
    }
  }

  async function changeCatalogue({ write, pick, chance }: Clerk) {
    const title = `Popular ${++titlesAdded}`;
    for (const _copy of [1, 2]) {
      const book = await write('add book', 0, ['POST', '/books', { title }]);
      if (!book) continue;
      popular.push({ ...book, title });
      formerlyPopular.push(popular.shift() as Book);
    }
    const [kept, gone] = [pick(popular).titleId, pick(popular).titleId];
    const merge = ['POST', `/titles/${kept}/merge`, { titleIds: [gone] }] satisfies Request;
    if (kept !== gone && (await write('merge titles', gone, merge))) {
      for (const book of popular) if (book.titleId === gone) book.titleId = kept;
    }
    const { id, titleId } = pick([...formerlyPopular.slice(-popular.length), ...popular]);
    if (chance(0.5)) await write('delete book', id, ['DELETE', `/books/${id}`]);
    else await write('delete title', titleId, ['DELETE', `/titles/${titleId}`]);
  }

  async function editBook({ write, pick, chance, below }: Clerk) {
    const [book, { titleId }] = [pick(popular), pick(popular)];
    const change = chance(0.2) ? { titleId } : { callNumber: `${below(1000)}` };
    const edited = await write('edit book', book.id, ['PATCH', `/books/${book.id}`, change]);
    if (edited) book.titleId = edited.titleId;
  }

  async function takeStock({ write, pick }: Clerk) {
    const id = (await write('stocktake', 0, ['POST', '/stocktakes', {}]))?.id;
    const barcodes = popular.map(() => pick(popular).barcode);
    if (id) await write('stocktake', id, ['POST', `/stocktakes/${id}/scans`, { barcodes }]);
  }

  async function moveDueDates({ write, below }: Clerk) {
    const dueOn = new Date(Date.now() + (7 + below(30)) * DAY_MS).toISOString().slice(0, 10);
    await write('move due dates', 0, ['POST', '/loans/due-dates', { dueOn }]);
  }

  const FILES = {
    catalogue: ({ below }: Random) => [
      'Title,Barcode,Publisher,Location',
      ...popular.map(({ title, barcode }) => `${title},${barcode},Sample Press,Room ${below(9)}`),
      ...popular.map(({ title }) => `${title},N${below(1e9)},,`),
    ],
    members: ({ below }: Random) => [
      'Name,Card,Class',
      ...members.map(({ card }) => `Sample Reader,${card},${below(9)}`),
      `Sample Newcomer,N${below(1e9)},1`,
    ],
    loans: ({ pick }: Random) => [
      'Card,Barcode',
      ...popular.map(({ barcode }) => `${pick(members).card},${barcode}`),
    ],
  };
  const kinds = Object.keys(FILES) as (keyof typeof FILES)[];
  let importsTried = 0;

  async function importAndUndo(clerk: Clerk) {
    const { write, readStatus, hasGivenUp } = clerk;
    const kind = kinds[importsTried++ % kinds.length] as keyof typeof FILES;
    isPreviewing = kind !== 'catalogue';
    const file = FILES[kind](clerk).join('\n');
    const id = (await write('upload', 0, ['POST', `/imports?kind=${kind}`, file]))?.id ?? 0;
    const statusAfter = async (stage: string) => {
      for (; !hasGivenUp(); await sleep(POLL_MS)) {
        const status = (await readStatus(`/imports/${id}`)) ?? stage;
        if (status !== stage) return status;
      }
    };
    const isReady = id && (await statusAfter('previewing')) === 'ready';
    const started =
      isReady && (await write(`import ${kind}`, id, ['POST', `/imports/${id}/start`]));
    isPreviewing = false;
    if (!started || (await statusAfter('running')) === 'unchanged') return;
    await write('undo import', id, ['POST', `/imports/${id}/undo`]);
    await statusAfter('undoing');
  }

  const atDesk = [serveVisitor, serveVisitor, serveVisitor];
  return [...atDesk, changeCatalogue, editBook, takeStock, moveDueDates, importAndUndo];
}
