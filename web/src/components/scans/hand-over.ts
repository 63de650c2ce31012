import { UNCONFIRMED } from '../../../../shared/unconfirmed.ts';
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

/** Staff have been told of these. Each stays here too, where it can be sent again under its key. */
export const toldUnconfirmed = scanNotes<string>('told');

const isUnconfirmed = (entry: DeskEntry) => entry.state === 'needs-attention' && !isRefused(entry);

export const isUntold = (entry: DeskEntry) =>
  isUnconfirmed(entry) && !toldUnconfirmed.get(entry.key);

/** A code may have been refused for its very length. */
const shortened = (code: string | undefined) => code?.slice(0, MAX_CODE_LENGTH);

function report(entry: DeskEntry) {
  const { key, meta, error, addedAt } = entry;
  const { barcode, card, titleId, dueOn, at = new Date(addedAt).toISOString() } = meta.body;
  const body = {
    // Sent again, it may yet be refused, and that is news of its own.
    key: isUnconfirmed(entry) ? `${key}?` : key,
    scan: meta.kind,
    reasons: isUnconfirmed(entry) ? [UNCONFIRMED] : reasonsOf(entry),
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

/** Puts a scan on the staff's list. False where the server will never take it. */
async function file(entry: DeskEntry, user: number) {
  try {
    await dataOf(report(entry), { user, retries: 0 });
    return true;
  } catch (error) {
    if (isRefusal(error, 'VALIDATION_FAILED')) return false;
    throw error;
  }
}

/** Tells staff of a scan, and says whether it is now theirs alone. */
export async function handOver(entry: DeskEntry, user: number) {
  const isFiled = await file(entry, user);
  if (isUnconfirmed(entry)) toldUnconfirmed.set(entry.key, entry.key);
  else if (isFiled) keepInstruction(entry);
  else seenRefusals.set(entry.key, entry.key);
  return isFiled && isRefused(entry);
}
