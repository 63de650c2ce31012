import { Type } from '@sinclair/typebox';
import type { PauseReason } from '../../shared/api/mail.ts';
import type { Db } from '../db/db.ts';
import { settingsSection } from '../settings/section.ts';
import { MINUTE_MS } from '../time/days.ts';
import type { Failure } from './failure.ts';

const MAX_WAIT_MS = 60 * MINUTE_MS;

/** 1, 2, 4… minutes, and at most an hour. */
export const backOffMs = (tries: number) => Math.min(MAX_WAIT_MS, MINUTE_MS * 2 ** (tries - 1));

interface Pause {
  reason: PauseReason;
  error: string;
  tries: number;
  until: string;
}

/** In the database, so that every server and every dashboard knows of it. */
const section = settingsSection(
  'mail pause',
  Type.Object({ pause: Type.Unsafe<Pause | null>({ default: null }) }),
);

/** A pause lasts until a message is taken. `isHolding` is false once the next try is due. */
export async function readPause(db: Db, now: Date) {
  const { pause } = await section.read(db);
  if (!pause) return undefined;
  const leftMs = Date.parse(pause.until) - now.getTime();
  // A longer wait than any that is set comes from a clock that was wrong.
  return { ...pause, isHolding: leftMs > 0 && leftMs <= MAX_WAIT_MS + MINUTE_MS };
}

export async function pauseMail(tx: Db, { cause, reason }: Failure, now: Date) {
  const tries = ((await section.lock(tx)).pause?.tries ?? 0) + 1;
  const until = new Date(now.getTime() + backOffMs(tries)).toISOString();
  await section.save(tx, { pause: { reason: cause, error: reason, tries, until } });
}

export async function endPause(tx: Db) {
  if ((await section.read(tx)).pause) await section.save(tx, { pause: null });
}
