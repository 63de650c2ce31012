import {
  deskEntries,
  deskOutbox,
  GRACE_MS,
  showEntries,
  store,
} from '../../../components/scans/desk-outbox.ts';
import type { DeskEntry, DeskScan, ScanFields } from '../../../components/scans/desk-scan.ts';
import { sound } from '../../../ui/scanner/sounds.ts';
import { goOffline, isOffline } from './connection.ts';
import { outcomeOf } from './outcome.ts';
import { change, remark } from './station.ts';

/** An answer that takes longer would sound as if it belonged to a later scan. */
const ANSWER_WAIT_MS = 2000;

/** The entry once the server has answered it, or as it stands when that takes too long. */
async function answered(id: number, waitMs = ANSWER_WAIT_MS) {
  const outbox = await deskOutbox();
  const tooLate = new Promise((resolve) => setTimeout(resolve, waitMs));
  if (!isOffline.get()) await Promise.race([outbox.settled(id), tooLate]);
  const entry = outbox.entries().find((other) => other.id === id);
  if (entry?.state === 'pending' && entry.error) goOffline();
  return entry;
}

/** Stores a scan and makes it the one on show. False if the browser could not store it. */
export async function send(scan: DeskScan): Promise<boolean> {
  try {
    const entry = await store(scan);
    await answered(entry.id, GRACE_MS);
    showEntries(await deskOutbox());
    change({ latest: { kind: 'entry', id: entry.id } });
    void answered(entry.id).then((after) => after && sound(outcomeOf(after).tone));
    return true;
  } catch {
    remark({ kind: 'notStored', code: scan.label });
    return false;
  }
}

export async function dismiss({ id }: DeskEntry) {
  const outbox = await deskOutbox();
  const isGone = await outbox.discard(id);
  showEntries(outbox);
  return isGone;
}

/** Replaces a refused scan with a changed one, at the time of the first. */
export async function amend(entry: DeskEntry, changes: ScanFields) {
  const { id, meta } = entry;
  // A second click finds it gone.
  if (!deskEntries.get().some((other) => other.id === id)) return;
  const memberName = changes.card ? undefined : meta.memberName;
  const changed = { ...meta, memberName, body: { ...meta.body, ...changes } };
  if (await send(changed as DeskScan)) await dismiss(entry);
}

export const isUndone = ({ id }: DeskEntry, entries: readonly DeskEntry[]) =>
  entries.some(({ meta, state }) => meta.undoes === id && state !== 'needs-attention');

export function canUndo(entry: DeskEntry, entries: readonly DeskEntry[]) {
  if (entry.meta.kind === 'undo' || isUndone(entry, entries)) return false;
  return entry.state === 'pending' || (entry.state === 'sent' && Boolean(outcomeOf(entry).loan));
}

/** Drops a scan that has not left yet, and reverses one that the server has recorded. */
export async function undo(id: number) {
  const entry = await answered(id);
  if (!entry || !canUndo(entry, deskEntries.get())) return;
  const { kind, label, memberName } = entry.meta;
  const { loan } = outcomeOf(entry);
  if (loan && kind !== 'undo') {
    await send({
      kind: 'undo',
      body: { loanId: loan.id, scan: kind },
      label: loan.title,
      memberName,
      undoes: id,
    });
  } else {
    remark({ kind: (await dismiss(entry)) ? 'takenBack' : 'cannotUndo', code: label });
  }
}
