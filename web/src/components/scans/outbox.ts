import { type Entry, type Outbox, openOutbox } from '@lendonce/client/outbox';
import { useEffect } from 'react';
import { api, queries } from '../../api/client.ts';
import { useSession } from '../../api/session.ts';
import { createStore } from '../../api/store.ts';

interface Scan {
  /** The path of what it was scanned for. */
  subject: string;
  code: string;
}

const entries = createStore<readonly Entry<Scan>[]>([]);

let opening: Promise<Outbox<Scan>> | undefined;

/** Apart from the desk's, so that a checkout never waits behind a stocktake. */
async function open(user: number) {
  const outbox = await openOutbox<Scan>({ api, user, databaseName: 'lendonce-scans' });
  const show = () => entries.set(outbox.entries());
  outbox.subscribe(show);
  show();
  return outbox;
}

export const scanOutbox = () => opening as Promise<Outbox<Scan>>;

/** The stored scans that `subject` does not have yet. It is read again after each try. */
export function useUnsentScans(subject: string) {
  const user = useSession().me?.id as number;
  const scans = entries.useValue().filter(({ meta }) => meta.subject === subject);
  const lastTried = scans.findLast(({ result, error }) => result || error);
  useEffect(() => {
    opening ??= open(user);
    if (lastTried) void queries.invalidateQueries({ queryKey: ['read', subject] });
  }, [user, subject, lastTried]);
  return {
    waiting: scans.filter(({ state }) => state === 'pending'),
    failed: scans.filter(({ state }) => state === 'needs-attention'),
  };
}
