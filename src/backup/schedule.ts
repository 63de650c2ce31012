import type { FastifyBaseLogger } from 'fastify';
import type { Refusal } from '../../shared/errors/refusal.ts';
import { inEnglish } from '../errors/problem.ts';
import type { Services } from '../http/services.ts';
import { isTimeUnconfirmed } from '../settings/clock.ts';
import { MINUTE_MS } from '../time/days.ts';
import { isEmpty } from './contents.ts';
import { folderRefusal } from './failure.ts';
import {
  type BackupFolders,
  type BackupKind,
  futureLast,
  newestFirst,
  openBackupFolders,
} from './folder.ts';
import { isOnOwnDisk } from './own-disk.ts';
import { type DailyBackup, inTurn, readTaken } from './turns.ts';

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
  // A flat battery starts each day on the same date, so a file's name may not prove its age.
  let trustsNames = true;
  let hasTakenOne = false;
  let lastFailure: { at: number; folder: string | undefined; refusals: Refusal[] } | undefined;

  // One from the future says only that the clock was wrong, then or now.
  const isWithin = (ms: number, time: number) => Math.abs(clock().getTime() - time) < ms;

  async function isDue(folders: BackupFolders) {
    if (await isEmpty(database.read)) return false;
    const hasFailed = lastFailure && lastFailure.folder === folders.paths[0];
    if (hasFailed && isWithin(RETRY_AFTER_MS, lastFailure?.at ?? 0)) return false;
    return !(await hasTodays(folders, folders.paths[0]));
  }

  async function hasTodays(folders: BackupFolders, where: string | undefined) {
    const seen = (await folders.list()).filter(({ kind }) => kind === 'daily');
    const taken = await readTaken(database.read);
    const sinceStart = taken.filter(({ takenAt }) => Date.parse(takenAt) >= startedAt);
    return (trustsNames ? [...seen, ...taken] : sinceStart).some(
      ({ folder, takenAt }) =>
        (folder ?? folders.ownFolder) === where && isWithin(DUE_AFTER_MS, Date.parse(takenAt)),
    );
  }

  async function take(folders: BackupFolders, kind: BackupKind, stop: AbortSignal) {
    const refusals = [];
    let made: DailyBackup | undefined;
    for (const folder of folders.paths) {
      if (kind === 'daily' && (await hasTodays(folders, folder))) break;
      try {
        const now = clock();
        log.info({ file: await folders.put(folder, kind, now, stop) }, 'backup taken');
        hasTakenOne = true;
        made = { takenAt: now.toISOString(), folder: folder === folders.ownFolder ? null : folder };
        break;
      } catch (error) {
        if (stop.aborted) return;
        log.error({ err: error, folder }, 'backup failed');
        refusals.push(folderRefusal(folder, error));
      }
    }
    const failed = { at: clock().getTime(), folder: folders.paths[0], refusals };
    lastFailure = refusals.length > 0 ? failed : undefined;
    return made;
  }

  async function run(folders: BackupFolders, stop: AbortSignal) {
    const isDaily = !isAsked;
    [isAsked, isRunning] = [false, true];
    try {
      if (isDaily) await inTurn(database, clock(), () => take(folders, 'daily', stop));
      else await take(folders, 'manual', stop);
    } finally {
      isRunning = false;
    }
  }

  /** Only while backups succeed, so that nothing old goes without something new in its place. */
  async function removeOutdated(folders: BackupFolders) {
    if (!(await hasTodays(folders, folders.paths[0]))) return;
    if (await isTimeUnconfirmed(database.read)) return;
    const elsewhere = (await readTaken(database.read)).map(({ takenAt }) => takenAt);
    await folders.removeOutdated(elsewhere, clock());
  }

  const task = every('backup', MINUTE_MS, async (stop) => {
    if (!isAsked && isWithin(SETTLING_MS, startedAt)) return;
    trustsNames = hasTakenOne || !(await isTimeUnconfirmed(database.read));
    const folders = await openBackupFolders(database);
    if (isAsked || (await isDue(folders))) await run(folders, stop);
    await removeOutdated(folders);
  });

  return {
    askForOne() {
      isAsked = true;
      task.wake();
    },

    async status() {
      // Read first: whoever is told that nothing runs must also see what the last run made.
      const running = isAsked || isRunning;
      const folders = await openBackupFolders(database);
      const backups = await folders.list();
      const newest = [...backups, ...(await readTaken(database.read)).slice(0, 1)].sort(
        newestFirst,
      );
      const lastAt = futureLast(newest, clock())[0]?.takenAt ?? null;
      const folder = folders.paths[0] as string;
      const listed = [...backups, ...(await folders.listReplaced())].sort(newestFirst);
      const isStale = lastAt !== null && !isWithin(OVERDUE_AFTER_MS, Date.parse(lastAt));
      const [failure, fallback] = lastFailure?.refusals ?? [];
      return {
        automatic: true,
        folder,
        onOwnDisk: lastFailure === undefined && (await isOnOwnDisk(database.location, folder)),
        lastAt,
        overdue: lastFailure !== undefined || isStale,
        running,
        problem: lastFailure?.refusals.map(inEnglish).join(' ') ?? null,
        failure: failure ? { ...failure, fallback } : null,
        items: futureLast(listed, clock()).map(({ name, kind, takenAt, bytes }) => ({
          name,
          kind,
          takenAt,
          bytes,
        })),
        next: null,
      };
    },
  };
}
