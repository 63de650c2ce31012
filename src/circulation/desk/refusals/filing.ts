import { isStaff } from '../../../../shared/api/access.ts';
import { idsOf } from '../../../db/by-id.ts';
import type { Db } from '../../../db/db.ts';
import { lock } from '../../../db/locks.ts';
import type { Call } from '../../../http/call.ts';
import { findLoan } from '../../loans/loan.ts';
import { noLaterThan, scanTimeOf } from '../scan-time.ts';
import type { Scanner } from '../scanner.ts';

/** The row for a refused scan. A card is stored as its member, so that erasing them finds it. */
export async function toRow(db: Db, scanner: Scanner, call: Call<'POST /desk/refusals'>) {
  const { actor, body, headers, now } = call;
  const { barcode, card } = body;
  const holderOf = async (code?: string) => (code && (await scanner.memberId(code))) || null;
  const undone = await findLoan(db, body.undo?.loanId ?? null, now);
  // Staff see that it was tried, but one tap of theirs must not delete a helper's own loan.
  const undo = !isStaff(actor) && undone?.memberId === actor.id ? undefined : body.undo;
  const bookId = undone?.bookId ?? ((barcode && (await scanner.bookId(barcode))) || null);
  const takenForBook = bookId ? null : await holderOf(barcode);
  const memberId = await holderOf(card);
  const time = scanTimeOf(body.at, headers['client-time'], now);
  const scanned = await noLaterThan(db, body.returnedOn, time, now);
  return {
    actor_id: actor.id,
    scan_key: body.key,
    scan: body.scan,
    reasons: [...new Set(body.reasons)].join(' '),
    code: takenForBook ? null : (barcode ?? null),
    book_id: bookId,
    title_id: body.titleId ?? null,
    loan_id: undo?.loanId ?? null,
    undoes: undo?.scan ?? null,
    member_id: memberId,
    unknown_card: memberId ? null : (card ?? null),
    other_member_id: takenForBook ?? (await holderOf(body.otherCard)),
    due_on: (isStaff(actor) && body.dueOn) || null,
    scanned_at: (scanned?.at ?? now).toISOString(),
    received_at: now.toISOString(),
  };
}

export type NewRow = Awaited<ReturnType<typeof toRow>>;

/** Files a scan, unless it has been filed before. */
export async function file(tx: Db, row: NewRow) {
  const members = [row.actor_id, row.member_id, row.other_member_id].flatMap((id) => id ?? []);
  // One of them may have been erased since their card was looked up.
  await lock(tx, { members });
  const present = tx.selectFrom('members').select('id').where('erased_at', 'is', null);
  const presentIds = idsOf(await present.where(tx.oneOf('id', members)).execute());
  const ifPresent = (id: number | null) => presentIds.find((other) => other === id) ?? null;
  await tx
    .insertInto('refused_scans')
    .values({
      ...row,
      actor_id: ifPresent(row.actor_id),
      member_id: ifPresent(row.member_id),
      other_member_id: ifPresent(row.other_member_id),
    })
    .onConflict((conflict) => conflict.columns(['actor_id', 'scan_key']).doNothing())
    .execute();
}
