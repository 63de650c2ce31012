import { createStore } from '../../../api/store.ts';
import {
  deskEntries,
  deskOutbox,
  discard,
  GRACE_MS,
  showEntries,
  store,
} from '../../../components/scans/desk-outbox.ts';
import {
  type DeskEntry,
  type DeskScan,
  isPending,
  isUnresolved,
  type ScanFields,
} from '../../../components/scans/desk-scan.ts';
import { seenRefusals } from '../../../components/scans/hand-over.ts';
import { instructions } from '../../../components/scans/instructions.ts';
import { outcomeOf } from '../../../components/scans/outcome.ts';
import { sound } from '../../../ui/scanner/sounds.ts';
import { goOffline, isOffline } from './connection.ts';
import { change, presence, remark, station } from './station.ts';

/** An answer that takes longer would sound as if it belonged to a later scan. */
const ANSWER_WAIT_MS = 2000;
/** After this, the person who made the scan may no longer be looking. */
const ATTENTION_MS = 5000;

/** The entry once the server has answered it, or as it stands when that takes too long. */
export async function answered(id: number, waitMs = ANSWER_WAIT_MS) {
  const outbox = await deskOutbox();
  const tooLate = new Promise((resolve) => setTimeout(resolve, waitMs));
  if (!isOffline.get()) await Promise.race([outbox.settled(id), tooLate]);
  const entry = outbox.entries().find((other) => other.id === id);
  if (entry?.state === 'pending' && entry.error) goOffline();
  return entry;
}

/** Whether someone is looking at this entry, and no later scan is about to take its place. */
function isWatched({ id }: DeskEntry) {
  const { latest } = station.get();
  const isOnShow = latest?.kind === 'entry' && latest.id === id;
  return isOnShow && presence.isDeskOpen && presence.scansWaiting === 0 && !document.hidden;
}

/** The scans whose answers may yet be seen at once, and so are not listed as instructions. */
export const awaitedKeys = createStore<readonly string[]>([]);

/** An answer that is seen at once needs no instruction on the desk, and no word to staff. */
async function noteIfSeen({ id, key, addedAt }: DeskEntry) {
  const leftMs = addedAt + ATTENTION_MS - Date.now();
  const entry = leftMs > 0 ? await answered(id, leftMs) : undefined;
  // A key that was pressed meanwhile takes its turn first.
  await new Promise((resolve) => setTimeout(resolve));
  if (entry && !isPending(entry) && isWatched(entry)) {
    if (isUnresolved(entry)) seenRefusals.set(key, key);
    instructions.remove(key);
  }
  awaitedKeys.set(awaitedKeys.get().filter((other) => other !== key));
}

/** Makes an entry the one on show. */
export function show(entry: DeskEntry) {
  change({ latest: { kind: 'entry', id: entry.id, key: entry.key } });
  void answered(entry.id).then((after) => after && sound(outcomeOf(after).tone));
  void noteIfSeen(entry);
}

/** Stores a scan and shows it. False if the browser could not store it. */
export async function send(scan: DeskScan): Promise<boolean> {
  try {
    const entry = await store(scan);
    awaitedKeys.set([...awaitedKeys.get(), entry.key]);
    await answered(entry.id, GRACE_MS);
    showEntries(await deskOutbox());
    show(entry);
    return true;
  } catch {
    remark({ kind: 'notStored', code: scan.label });
    return false;
  }
}

/** Replaces a refused scan with a changed one, at the time of the first. */
export async function amend(entry: DeskEntry, changes: ScanFields) {
  const { id, meta } = entry;
  // A second click finds it gone.
  if (!deskEntries.get().some((other) => other.id === id)) return;
  const borrower = changes.card ? { memberId: undefined, memberName: undefined } : {};
  const changed = { ...meta, ...borrower, amends: id, body: { ...meta.body, ...changes } };
  if (await send(changed as DeskScan)) await discard(entry);
}
