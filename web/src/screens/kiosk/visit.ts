import type { ResponseOf } from '../../../../shared/api/types.ts';
import { get, post } from '../../api/calls.ts';
import { dataOf, isRefusal, noticeLostSession } from '../../api/client.ts';
import { createStore } from '../../api/store.ts';
import { isUnsettled } from '../../api/writes.ts';
import { sound } from '../../ui/scanner/sounds.ts';
import { inTurn } from '../../ui/scanner/turns.ts';
import type { Tone } from '../../ui/tag.tsx';

type Lookup = ResponseOf<'GET /kiosk/scans'>;
type Loan = ResponseOf<'POST /kiosk/renewals'>;

export type Reply =
  | { kind: 'hello'; member: NonNullable<Lookup['member']> }
  | { kind: 'lent' | 'renewed'; loan: Loan }
  | ({ kind: 'returned' } & ResponseOf<'POST /kiosk/returns'>)
  | { kind: 'needsCard' | 'alreadyYours'; title: string | undefined; barcode: string }
  | { kind: 'cardOrBook'; code: string }
  | { kind: 'unknown' }
  | { kind: 'failed'; title: string | undefined; error: unknown };

interface Visit {
  /** Held here and nowhere else, until the visit ends. */
  card?: string;
  loans: Loan[];
  reply?: Reply;
}

export const visit = createStore<Visit>({ loans: [] });

export function toneOf(reply: Reply): Tone {
  if (reply.kind === 'returned') return reply.isWanted ? 'warn' : 'good';
  if (reply.kind === 'lent' || reply.kind === 'renewed') return 'good';
  if (reply.kind === 'cardOrBook') return 'warn';
  return reply.kind === 'hello' || reply.kind === 'alreadyYours' ? 'info' : 'bad';
}

function answer(work: () => Promise<Reply>) {
  inTurn(async () => {
    const reply = await work().catch((error) => failure(error));
    const { card, loans } = visit.get();
    visit.set({ card, reply, loans: reply.kind === 'lent' ? [...loans, reply.loan] : loans });
    sound(toneOf(reply));
  });
}

function failure(error: unknown, title?: string): Reply {
  noticeLostSession(error);
  return { kind: 'failed', title, error };
}

async function borrow(barcode: string, title: string | undefined): Promise<Reply> {
  try {
    return {
      kind: 'lent',
      loan: await dataOf(post('/kiosk/checkouts', { card: visit.get().card as string, barcode })),
    };
  } catch (error) {
    return isRefusal(error) && error.problem.isOwn
      ? { kind: 'alreadyYours', title, barcode }
      : failure(error, title);
  }
}

async function giveBack(barcode: string): Promise<Reply> {
  return {
    kind: 'returned',
    ...(await dataOf(post('/kiosk/returns', { barcode }))),
  };
}

/** A lost loan or return shows at the next scan. A lost renewal would be made twice. */
let lostRenewal: { barcode: string; key: string; triedAt: number } | undefined;

function forget() {
  lostRenewal = undefined;
  visit.set({ loans: [] });
}

type Meaning = 'card' | 'book';

async function take(code: string, meaning?: Meaning): Promise<Reply> {
  // The question was passed over, and that code may have been the next reader's card.
  if (visit.get().reply?.kind === 'cardOrBook' && !meaning) forget();
  const { kind, member, book } = await dataOf(get('/kiosk/scans', { code })).catch((error) => {
    // It may have been the next reader's card, whose books must not go to this one.
    forget();
    throw error;
  });
  const { card } = visit.get();
  if (member && book && !meaning) return { kind: 'cardOrBook', code };
  if (member && meaning !== 'book') {
    visit.set({ card: code, loans: [] });
    return { kind: 'hello', member };
  }
  if (kind === 'unknown') {
    forget();
    return { kind };
  }
  if (card) return borrow(code, book?.title);
  return book?.isOut ? giveBack(code) : { kind: 'needsCard', title: book?.title, barcode: code };
}

export const scan = (code: string, meaning?: Meaning) => answer(() => take(code, meaning));

export const takeBack = (barcode: string) => answer(() => giveBack(barcode));

export const renew = (barcode: string) =>
  answer(async () => {
    const retry = lostRenewal?.barcode === barcode ? lostRenewal : undefined;
    lostRenewal = undefined;
    const request = post('/kiosk/renewals', { card: visit.get().card as string, barcode });
    try {
      return { kind: 'renewed', loan: await dataOf(request, retry) };
    } catch (error) {
      if (isUnsettled(error)) lostRenewal = { barcode, key: error.key, triedAt: error.triedAt };
      throw error;
    }
  });

export const endVisit = () => inTurn(forget);
