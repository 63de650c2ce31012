import type { FastifyBaseLogger } from 'fastify';
import { explain, failure } from '../errors/explain.ts';
import type { Services } from '../http/services.ts';
import { MINUTE_MS } from '../time/days.ts';
import { isEmpty } from './contents.ts';
import { type BackupKind, openShelf, type Shelf } from './folder.ts';
import { inBackground } from './in-background.ts';

/** The first moments after a start belong to whoever is waiting at the desk. */
const SETTLING_MS = 30_000;
/** Under a day, so that a computer which is on for the same hour each day misses none. */
const DUE_AFTER_MS = 23 * 60 * MINUTE_MS;
const OVERDUE_AFTER_MS = 48 * 60 * MINUTE_MS;
const RETRY_AFTER_MS = 60 * MINUTE_MS;

/** Takes the daily backup, and those that an admin asks for. */
export function scheduleBackups({ database, clock, every }: Services, log: FastifyBaseLogger) {
  const startedAt = clock().getTime();
  let isAsked = false;
  let isRunning = false;
  let lastFailure: { at: number; folder: string | undefined; problem: string } | undefined;

  const isAutomatic = (shelf: Shelf) => database.read.dialect === 'sqlite' || shelf.isChosen;
  // One from the future says only that the clock was wrong, then or now.
  const isWithin = (ms: number, time: number) => Math.abs(clock().getTime() - time) < ms;

  async function isDue(shelf: Shelf) {
    if (!isAutomatic(shelf) || (await isEmpty(database.read))) return false;
    const hasFailed = lastFailure && lastFailure.folder === shelf.folders[0];
    if (hasFailed && isWithin(RETRY_AFTER_MS, lastFailure?.at ?? 0)) return false;
    return !(await hasTodays(shelf, shelf.folders[0]));
  }

  const hasTodays = async (shelf: Shelf, where: string | undefined) =>
    (await shelf.list()).some(
      ({ kind, folder, takenAt }) =>
        kind === 'daily' && folder === where && isWithin(DUE_AFTER_MS, Date.parse(takenAt)),
    );

  async function take(shelf: Shelf, kind: BackupKind, stop: AbortSignal) {
    const write = (file: string) => inBackground('take', [database.locationToOpen(), file], stop);
    const problems = [];
    for (const folder of shelf.folders) {
      if (kind === 'daily' && (await hasTodays(shelf, folder))) break;
      try {
        log.info({ file: await shelf.put(folder, kind, clock(), write) }, 'backup taken');
        break;
      } catch (error) {
        if (stop.aborted) return;
        log.error({ err: error, folder }, 'backup failed');
        problems.push(explain(failure(`No backup could be written to ${folder}.`, error)));
      }
    }
    const failed = { at: clock().getTime(), folder: shelf.folders[0], problem: problems.join(' ') };
    lastFailure = problems.length > 0 ? failed : undefined;
  }

  const task = every('backup', MINUTE_MS, async (stop) => {
    if (!isAsked && isWithin(SETTLING_MS, startedAt)) return;
    const shelf = await openShelf(database);
    if (!isAsked && !(await isDue(shelf))) return;
    const kind = isAsked ? 'manual' : 'daily';
    [isAsked, isRunning] = [false, true];
    await take(shelf, kind, stop).finally(() => {
      isRunning = false;
    });
  });

  return {
    askForOne() {
      isAsked = true;
      task.wake();
    },

    async status() {
      // Read first: whoever is told that nothing runs must also see what the last run made.
      const running = isAsked || isRunning;
      const shelf = await openShelf(database);
      const backups = await shelf.list();
      const lastAt = backups[0]?.takenAt ?? null;
      const automatic = isAutomatic(shelf);
      const isStale = lastAt !== null && !isWithin(OVERDUE_AFTER_MS, Date.parse(lastAt));
      return {
        automatic,
        folder: shelf.folders[0] as string,
        lastAt,
        overdue: lastFailure !== undefined || (automatic && isStale),
        running,
        problem: lastFailure?.problem ?? null,
        items: backups.map(({ name, kind, takenAt, bytes }) => ({ name, kind, takenAt, bytes })),
        next: null,
      };
    },
  };
}
