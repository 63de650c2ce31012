import { spelling } from '../../../../../shared/scan-key.ts';
import { readingsOf } from '../../../../../shared/scan-readings.ts';
import { type DeskEntry, isPending, isRefused } from '../../../components/scans/desk-scan.ts';
import { outcomeOf } from '../../../components/scans/outcome.ts';

/** Two scans of a book that lie further apart than this were both meant. */
const DOUBLE_SCAN_MS = 10 * 60 * 1000;

export const undoOf = ({ id }: DeskEntry, entries: readonly DeskEntry[]) =>
  entries.findLast(({ meta }) => meta.undoes === id);

export const isUndone = (entry: DeskEntry, entries: readonly DeskEntry[]) =>
  undoOf(entry, entries)?.state === 'sent';

export const changedLoan = (entry: DeskEntry) =>
  entry.state === 'sent' && Boolean(outcomeOf(entry).loan);

export const changedNothing = (entry: DeskEntry) =>
  isRefused(entry) || outcomeOf(entry).name === 'wasNotOut';

/** Whatever its book is known by. */
function namesOf(entry: DeskEntry) {
  const { barcode, titleId } = entry.meta.body;
  const codes = [barcode ? readingsOf(barcode) : [], outcomeOf(entry).loan?.barcode ?? []].flat();
  return codes.map(spelling).concat(!barcode && titleId ? `title ${titleId}` : []);
}

const isRepeatOf = (earlier: DeskEntry, later: DeskEntry) =>
  earlier.meta.kind === later.meta.kind &&
  earlier.meta.kind !== 'renewal' &&
  earlier.meta.body.card === later.meta.body.card &&
  later.addedAt - earlier.addedAt <= DOUBLE_SCAN_MS;

/** What undoing a scan takes back, latest first: the scan, and those that it only repeats. */
export function scansToUndo(entry: DeskEntry, entries: readonly DeskEntry[]): DeskEntry[] {
  const undo = undoOf(entry, entries);
  if (entry.meta.kind === 'undo' || (undo && undo.state !== 'needs-attention')) return [];
  if (changedLoan(entry)) return [entry];
  if (!isPending(entry) && !changedNothing(entry)) return [];
  const names = namesOf(entry);
  const before = entries.findLast(
    (other) => other.id < entry.id && namesOf(other).some((name) => names.includes(name)),
  );
  return [entry, ...(before && isRepeatOf(before, entry) ? scansToUndo(before, entries) : [])];
}

export const canUndo = (entry: DeskEntry, entries: readonly DeskEntry[]) =>
  scansToUndo(entry, entries).some((scan) => isPending(scan) || changedLoan(scan));
