import { type Outbox, openOutbox } from '@lendonce/client/outbox';
import { WHOLE } from '../../api/calls.ts';
import { api, queries } from '../../api/client.ts';
import { createStore } from '../../api/store.ts';
import {
  type DeskEntry,
  type DeskScan,
  isDoubleScan,
  isPending,
  isUnresolved,
  PATHS,
} from './desk-scan.ts';

/** Oldest first: what waits, what was refused, and the latest that went through. */
export const deskEntries = createStore<readonly DeskEntry[]>([]);

export const usePendingCount = () => deskEntries.usePart((all) => all.filter(isPending).length);

export const useUnresolvedCount = () =>
  deskEntries.usePart((all) => all.filter(isUnresolved).length);

let opening: Promise<Outbox<DeskScan>> | undefined;

/** Most scans are answered sooner than this, and drawing them as pending would only delay that. */
export const GRACE_MS = 100;

let showing: ReturnType<typeof setTimeout> | undefined;

export function showEntries(outbox: Outbox<DeskScan>) {
  clearTimeout(showing);
  showing = undefined;
  if (deskEntries.get() === outbox.entries()) return;
  deskEntries.set(outbox.entries());
  if (!outbox.entries().some(isPending)) setTimeout(readDeskAgain, GRACE_MS);
}

export const readDeskAgain = () =>
  queries.invalidateQueries({
    predicate: ({ queryKey: [, path] }) => `${path}`.startsWith('/desk/'),
  });

async function open(user: number) {
  const headers = () => ({ 'client-time': new Date().toISOString() });
  const outbox = await openOutbox<DeskScan>({ api, user, headers });
  for (const { id } of outbox.entries().filter(isDoubleScan)) await outbox.discard(id);
  outbox.subscribe(() => {
    if (outbox.entries().some(isPending)) showing ??= setTimeout(showEntries, GRACE_MS, outbox);
    else showEntries(outbox);
  });
  showEntries(outbox);
  return outbox;
}

/** From then on, this person's stored scans go up, whichever page is shown. */
export function startOutbox(user: number) {
  opening ??= open(user);
}

export const deskOutbox = () => opening as Promise<Outbox<DeskScan>>;

/** Resolves once the scan would survive a reload. */
export async function store(scan: DeskScan) {
  const outbox = await deskOutbox();
  return outbox.add('POST', PATHS[scan.kind], { ...WHOLE, body: scan.body, meta: scan });
}
