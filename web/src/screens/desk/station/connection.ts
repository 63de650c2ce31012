import type { Call } from '../../../api/calls.ts';
import { get } from '../../../api/calls.ts';
import { dataOf, isRefusal, noticeLostSession, queries } from '../../../api/client.ts';
import { dropCsrfToken } from '../../../api/session.ts';
import { createStore } from '../../../api/store.ts';
import { deskOutbox } from '../../../components/scans/desk-outbox.ts';

/** Past this, a queue at the desk is better served by working from memory. */
const PATIENCE_MS = 2000;
const PROBE_MS = 2000;

export const isOffline = createStore(false);

const askOnce = <T>(call: Call<T>) => dataOf(call, { retries: 0, timeoutMs: PATIENCE_MS });

async function probe() {
  try {
    await askOnce(get('/me'));
  } catch (error) {
    noticeLostSession(error);
    setTimeout(probe, PROBE_MS);
    return;
  }
  isOffline.set(false);
  void queries.invalidateQueries();
  await (await deskOutbox()).flush();
}

/** Stops asking the server about scans until it answers again. */
export function goOffline() {
  if (isOffline.get()) return;
  isOffline.set(true);
  void dropCsrfToken();
  setTimeout(probe, PROBE_MS);
}

/** The server's answer, or undefined where the desk must do without it. */
export async function ask<T>(call: Call<T>): Promise<T | undefined> {
  if (isOffline.get()) return undefined;
  try {
    return await askOnce(call);
  } catch (error) {
    if (!isRefusal(error, 'VALIDATION_FAILED')) goOffline();
    return undefined;
  }
}
