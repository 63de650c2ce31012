import { randomInt } from 'node:crypto';
import type { Db } from '../db/db.ts';

const PREFIXES = { barcode: 'B', card: 'M' };
const DIGITS = 6;
/** Steps over a long run of taken codes in few queries. */
const MAX_PROBE = 4096;

const digits = (n: number) => String(n).padStart(DIGITS, '0');

/** A card is all that a kiosk asks for, so it ends in digits that no other card gives away. */
export const nthCode = (kind: keyof typeof PREFIXES, n: number) =>
  PREFIXES[kind] + digits(n) + (kind === 'card' ? digits(randomInt(10 ** DIGITS)) : '');

/** Whoever adds books, titles or members takes turns, so that what was seen free stays free. */
export const lockAdditions = (tx: Db) => tx.lockName('additions');

/**
 * The next codes that no book or member has had and that are not among
 * `reservedKeys`, the scan keys of codes that are about to be added.
 */
export async function generateCodes(
  tx: Db,
  kind: keyof typeof PREFIXES,
  count: number,
  reservedKeys: Pick<ReadonlySet<string>, 'has'> = new Set(),
): Promise<string[]> {
  if (count === 0) return [];
  await lockAdditions(tx);
  const counter = tx.selectFrom('counters').select('value').where('name', '=', kind);
  let value = (await counter.executeTakeFirst())?.value ?? 0;
  const codes: string[] = [];
  for (let spare = 0; codes.length < count; spare = Math.min(MAX_PROBE, spare * 8 + 8)) {
    const candidates = Array.from({ length: count - codes.length + spare }, (_, index) =>
      nthCode(kind, value + index + 1),
    );
    const taken = await takenKeys(tx, candidates);
    for (const code of candidates) {
      if (codes.length === count) break;
      value++;
      if (!taken.has(code) && !reservedKeys.has(code)) codes.push(code);
    }
  }
  await tx
    .insertInto('counters')
    .values({ name: kind, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
  return codes;
}

async function takenKeys(tx: Db, keys: string[]) {
  const rows = await tx
    .selectFrom('books')
    .select('barcode_key as key')
    .where(tx.oneOf('barcode_key', keys))
    .unionAll(tx.selectFrom('members').select('card_key as key').where(tx.oneOf('card_key', keys)))
    .execute();
  return new Set(rows.map(({ key }) => key));
}
