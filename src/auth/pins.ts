import type { Database } from '../db/database.ts';
import type { Db } from '../db/db.ts';
import { Problem } from '../errors/problem.ts';
import { passwords } from './passwords.ts';
import { limitRate, resetRate } from './rate-limit.ts';

/** For one card in a quarter of an hour, at all kiosks together. */
const MAX_TRIES = 5;

const triesOf = (memberId: number) => `pin ${memberId}`;

/** A try is counted before it is checked, so tries that are sent all at once are stopped too. */
export async function checkPin(
  database: Database,
  { id, pinHash }: { id: number; pinHash: string },
  pin: string,
  now: Date,
): Promise<void> {
  await limitRate(database, { [triesOf(id)]: MAX_TRIES }, now);
  if (!(await passwords.verify(pinHash, pin))) throw new Problem('PIN_WRONG');
  await database.transaction((tx) => resetRate(tx, triesOf(id)));
}

export async function setPinHash(tx: Db, memberId: number, pin_hash: string | null) {
  await tx.updateTable('members').set({ pin_hash }).where('id', '=', memberId).execute();
  await resetRate(tx, triesOf(memberId));
}
