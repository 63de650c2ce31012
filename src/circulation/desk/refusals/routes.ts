import { isStaff } from '../../../../shared/api/access.ts';
import { UNCONFIRMED } from '../../../../shared/unconfirmed.ts';
import type { Db } from '../../../db/db.ts';
import { orRefuse } from '../../../errors/problem.ts';
import { isRefused, type Refused, refused } from '../../../errors/refused.ts';
import type { Api } from '../../../http/api.ts';
import type { Call } from '../../../http/call.ts';
import { page } from '../../../http/paging.ts';
import { readSettings, readToday } from '../../../settings/library.ts';
import { whyHelperMayNot } from '../../loans/backdating.ts';
import { findRenewals, renewalsAfter } from '../../loans/renewals.ts';
import type { Circulation } from '../../service.ts';
import { carryOut, type WaitingScan } from '../carry-out.ts';
import { findOpenLoan, findReturned, findScannedLoan } from '../scanned-loan.ts';
import type { Scanner } from '../scanner.ts';
import { type Undo, undoScan } from '../undo.ts';
import { file, type NewRow, toRow } from './filing.ts';
import { NO_BORROWER } from './forgetting.ts';
import { describe, findBook, selectWaiting, undoOf, type WaitingRow } from './list.ts';

type Waiting = WaitingScan | { scan: 'undo'; undo: Undo };

/** A date that a helper could not have given at the desk gives way to when the scan came in. */
async function timeOfReturn(db: Db, row: WaitingRow, bookId: number, now: Date) {
  const { scanned_at, received_at, scannerRole } = row;
  const loan = await findOpenLoan(db, bookId, now);
  if (!loan || (scannerRole && isStaff({ role: scannerRole }))) return scanned_at;
  const reason = whyHelperMayNot(await readSettings(db), {
    scan: 'return',
    at: new Date(scanned_at),
    now: new Date(received_at),
    isOwn: loan.memberId === row.actor_id,
  });
  const voided = renewalsAfter(await findRenewals(db, [loan.id]), loan.id, scanned_at);
  const voidsRenewal = voided.some(({ renewedAt }) => renewedAt <= received_at);
  return reason || voidsRenewal ? received_at : scanned_at;
}

/** The scan with the choices that staff have made, by today's cards and catalogue. */
async function findWaitingScan(
  db: Db,
  scanner: Scanner,
  { params, body, now }: Call<'POST /desk/refusals/:id/apply'>,
): Promise<Waiting | Refused> {
  const row = await selectWaiting(db).where('refused_scans.id', '=', params.id).executeTakeFirst();
  if (!row) return refused('NOT_FOUND');
  // Carrying it out could do it a second time. Only its own key can send it again.
  if (row.reasons === UNCONFIRMED) return refused('NOT_FOUND');
  if (row.scan === 'undo') {
    const undo = undoOf(row);
    return undo ? { scan: 'undo', undo } : refused('NOT_FOUND');
  }
  const barcode = (await findBook(db, scanner, row))?.barcode ?? row.code;
  const card = body.card ?? row.card ?? row.unknown_card ?? undefined;
  const titleId = body.titleId ?? row.title_id ?? undefined;

  if (row.scan === 'checkout') {
    const anyCopy = titleId ? { kind: 'title' as const, titleId } : refused('BOOK_NOT_FOUND');
    const item = barcode ? await scanner.item(barcode, titleId) : anyCopy;
    if (isRefused(item)) return item;
    const memberId = card && (await scanner.memberId(card));
    if (!memberId) return refused('MEMBER_NOT_FOUND');
    const dueOn = row.due_on && row.due_on >= (await readToday(db, now)) ? row.due_on : undefined;
    return { scan: 'checkout', item, memberId, dueOn };
  }

  if (!barcode) return refused('BOOK_NOT_FOUND');
  if (row.scan === 'renewal') {
    const loan = await findScannedLoan(db, scanner, { barcode, card, titleId }, now);
    if (isRefused(loan)) return loan;
    const isNewer = loan.loanedAt > row.scanned_at;
    return isNewer ? refused('ALREADY_RETURNED') : { scan: 'renewal', loanId: loan.id };
  }
  const copy = await findReturned(db, scanner, { barcode, card, titleId }, now);
  if (isRefused(copy)) return copy;
  const { bookId } = copy;
  const countsAt = await timeOfReturn(db, row, bookId, now);
  return { scan: 'return', bookId, scannedAt: row.scanned_at, countsAt };
}

/** Of two who settle one scan together, the second finds no row and is rolled back. */
async function settle(tx: Db, id: number, now: Date) {
  const settling = tx
    .updateTable('refused_scans')
    .set({ ...NO_BORROWER, code: null, book_id: null, title_id: null, loan_id: null })
    .set({ settled_at: now.toISOString() })
    .where('id', '=', id)
    .where('settled_at', 'is', null);
  orRefuse(await settling.returning('id').executeTakeFirst(), 'NOT_FOUND');
  return {};
}

export function refusalRoutes(api: Api, circulation: Circulation, scanner: Scanner) {
  const { read } = api.services.database;

  api.write(
    'POST /desk/refusals',
    async (tx, _call, row: NewRow) => {
      await file(tx, row);
      return {};
    },
    (call) => toRow(read, scanner, call),
  );

  api.read('GET /desk/refusals', async (db, { query, now }) => {
    const { items, next } = await page(selectWaiting(db), query, { id: 'refused_scans.id' });
    const described = [];
    for (const row of items) described.push(await describe(db, scanner, row, now));
    return { items: described, next };
  });

  api.write(
    'POST /desk/refusals/:id/apply',
    async (tx, call, waiting: Waiting | Refused) => {
      if (isRefused(waiting)) return waiting;
      if (waiting.scan === 'undo') {
        const loan = await undoScan(tx, waiting.undo, call.actor, call.now);
        await settle(tx, call.params.id, call.now);
        return { event: { memberId: loan?.memberId ?? null } };
      }
      const result = await carryOut(tx, circulation, waiting, call);
      return result.kind === 'refused' ? result : settle(tx, call.params.id, call.now);
    },
    (call) => findWaitingScan(read, scanner, call),
  );

  api.write('DELETE /desk/refusals/:id', (tx, { params, now }) => settle(tx, params.id, now));
}
