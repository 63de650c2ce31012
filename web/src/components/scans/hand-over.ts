import { post } from '../../api/calls.ts';
import { dataOf, isRefusal } from '../../api/client.ts';
import { type DeskEntry, isDoubleScan, isRefused, reasonsOf } from './desk-scan.ts';
import { keepInstruction } from './instructions.ts';
import { scanNotes } from './scan-notes.ts';

const MAX_CODE_LENGTH = 64;

/** The refusals that were on show when they came. They are for the person at the desk to settle. */
export const seenRefusals = scanNotes<string>('seen');

export const isForStaff = (entry: DeskEntry) =>
  isRefused(entry) && !isDoubleScan(entry) && !seenRefusals.get(entry.key);

/** A code may have been refused for its very length. */
const shortened = (code: string | undefined) => code?.slice(0, MAX_CODE_LENGTH);

function report(entry: DeskEntry) {
  const { key, meta, error, addedAt } = entry;
  const { barcode, card, titleId, dueOn, at = new Date(addedAt).toISOString() } = meta.body;
  const body = {
    key,
    scan: meta.kind,
    reasons: reasonsOf(entry),
    barcode: shortened(barcode),
    card: shortened(card),
    otherCard: error?.problem?.otherCard as string | undefined,
    titleId,
    at,
    dueOn,
    returnedOn: meta.kind === 'return' ? meta.body.returnedOn : undefined,
    undo: meta.kind === 'undo' ? { loanId: meta.body.loanId, scan: meta.body.scan } : undefined,
  };
  return post('/desk/refusals', body, { headers: { 'client-time': new Date().toISOString() } });
}

/** Puts a refused scan on the staff's list. False where the server will never take it. */
export async function handOver(entry: DeskEntry, user: number) {
  try {
    await dataOf(report(entry), { user, retries: 0 });
  } catch (error) {
    if (!isRefusal(error, 'VALIDATION_FAILED')) throw error;
    seenRefusals.set(entry.key, entry.key);
    return false;
  }
  keepInstruction(entry);
  return true;
}
