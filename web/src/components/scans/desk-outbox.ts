import { type Outbox, openOutbox } from '@lendonce/client/outbox';
import { WHOLE } from '../../api/calls.ts';
import { api, queries } from '../../api/client.ts';
import { createStore } from '../../api/store.ts';
import {
  type DeskEntry,
  type DeskScan,
  isDoubleScan,
  isPending,
  isRefused,
  isUnresolved,
  PATHS,
} from './desk-scan.ts';
import { handOver, isForStaff, isUntold, seenRefusals, toldUnconfirmed } from './hand-over.ts';
import { instructions, keepInstruction } from './instructions.ts';
import { outcomeOf } from './outcome.ts';
import { scanNotes } from './scan-notes.ts';

/** Oldest first: what waits, what was refused, and the latest that went through. */
export const deskEntries = createStore<readonly DeskEntry[]>([]);

export const usePendingCount = () => deskEntries.usePart((all) => all.filter(isPending).length);

export const useUnresolvedCount = () =>
  deskEntries.usePart((all) => all.filter(isUnresolved).length);

let opening: Promise<Outbox<DeskScan>> | undefined;

/** Most scans are answered sooner than this, and drawing them as pending would only delay that. */
export const GRACE_MS = 100;

let showing: ReturnType<typeof setTimeout> | undefined;

let shown: readonly DeskEntry[] | undefined;
let mask = (entry: DeskEntry) => entry;

/** From now on, every entry is shown as `hide` leaves it. */
export async function maskEntries(hide: typeof mask) {
  mask = hide;
  shown = undefined;
  showEntries(await deskOutbox());
}

export function showEntries(outbox: Outbox<DeskScan>) {
  clearTimeout(showing);
  showing = undefined;
  if (shown === outbox.entries()) return;
  shown = outbox.entries();
  deskEntries.set(shown.map(mask));
  if (!outbox.entries().some(isPending)) setTimeout(readDeskAgain, GRACE_MS);
}

export const readDeskAgain = () =>
  queries.invalidateQueries({
    predicate: ({ queryKey: [, path] }) => `${path}`.startsWith('/desk/'),
  });

/** The scans that are to be undone as soon as they are answered, each with the key for its undo. */
export const undoRequests = scanNotes<string>('undo');

/** Takes back an answered scan, if that has been asked for. Doing so twice has one effect. */
export async function undoIfRequested(entry: DeskEntry) {
  const key = undoRequests.get(entry.key);
  if (!key || !(entry.result || isRefused(entry))) return;
  const { kind, memberId, memberName } = entry.meta;
  const { loan } = outcomeOf(entry);
  if (isRefused(entry)) await discard(entry);
  else if (entry.result && loan && kind !== 'undo') {
    const undone = {
      label: loan.title,
      memberId,
      memberName,
      undoes: entry.id,
      undoesKey: entry.key,
    };
    await store({ kind: 'undo', body: { loanId: loan.id, scan: kind }, ...undone }, key);
  }
  undoRequests.remove(entry.key);
}

/** Runs in the tab that got the answer, on any page, before the browser forgets the scan. */
async function onSent(entry: DeskEntry) {
  try {
    keepInstruction(entry);
  } catch (error) {
    // Full storage must not hold up the scans behind this one.
    reportError(error);
  }
  toldUnconfirmed.remove(entry.key);
  if (entry.meta.undoesKey) instructions.remove(entry.meta.undoesKey);
  await undoIfRequested(entry);
}

/** Time for a desk in any tab to say that it has shown a refusal. */
const HAND_OVER_DELAY_MS = 1000;
const HAND_OVER_RETRY_MS = 3000;

let isHandingOver = false;

/** Tells staff of unseen refusals and unconfirmed scans, oldest first, until none is left. */
async function handOverUnseen(outbox: Outbox<DeskScan>, user: number) {
  if (isHandingOver) return;
  isHandingOver = true;
  const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
  const unseen = () => outbox.entries().filter((entry) => isForStaff(entry) || isUntold(entry));
  for (let batch = unseen(); batch.length > 0; batch = unseen()) {
    await pause(HAND_OVER_DELAY_MS);
    try {
      for (const entry of batch) {
        await undoIfRequested(entry);
        const stillWaits = unseen().some(({ key }) => key === entry.key);
        if (stillWaits && (await handOver(entry, user))) await discard(entry);
      }
    } catch {
      await pause(HAND_OVER_RETRY_MS);
    }
  }
  isHandingOver = false;
}

async function open(user: number) {
  const headers = () => ({ 'client-time': new Date().toISOString() });
  const outbox = await openOutbox<DeskScan>({ api, user, headers, onSent });
  for (const { id } of outbox.entries().filter(isDoubleScan)) await outbox.discard(id);
  outbox.subscribe(() => {
    if (outbox.entries().some(isPending)) showing ??= setTimeout(showEntries, GRACE_MS, outbox);
    else showEntries(outbox);
    void handOverUnseen(outbox, user);
  });
  void handOverUnseen(outbox, user);
  showEntries(outbox);
  return outbox;
}

/** From then on, this person's stored scans go up, whichever page is shown. */
export function startOutbox(user: number) {
  opening ??= open(user);
}

export const deskOutbox = () => opening as Promise<Outbox<DeskScan>>;

/** Resolves once the scan would survive a reload. */
export async function store(scan: DeskScan, key?: string) {
  const outbox = await deskOutbox();
  return outbox.add('POST', PATHS[scan.kind], { ...WHOLE, body: scan.body, meta: scan, key });
}

/** False for a scan that is on its way to the server. */
export async function discard({ id, key }: DeskEntry) {
  const outbox = await deskOutbox();
  const isGone = await outbox.discard(id);
  if (isGone) for (const notes of [seenRefusals, toldUnconfirmed, undoRequests]) notes.remove(key);
  showEntries(outbox);
  return isGone;
}
