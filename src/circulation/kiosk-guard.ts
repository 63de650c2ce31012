// Anyone can type anything at a kiosk, so every card passes here, whichever route it comes by.
import { isStaff } from '../../shared/api/access.ts';
import { readCookie } from '../auth/cookie.ts';
import { checkPin } from '../auth/pins.ts';
import { limitGuesses } from '../auth/rate-limit.ts';
import { scanKey } from '../codes/scanning.ts';
import type { Database } from '../db/database.ts';
import { Problem, problem } from '../errors/problem.ts';
import { type Refused, refused } from '../errors/refused.ts';
import type { CallOf } from '../http/call.ts';
import { readSettings } from '../settings/library.ts';
import type { Item } from './commands.ts';
import { copiesOfTitles, findCopies, isAvailable } from './copies.ts';
import type { Scanner } from './desk/scanner.ts';
import { findParties } from './loans/loan.ts';

/** Different codes at one kiosk in a quarter of an hour: room for a class that mistypes three times each. */
const MAX_CODES = { unknown: 120, all: 250 };

/** How often in that time a book may be tried on cards that do not have it, and a card on such books. */
const MAX_MISMATCHES = { book: 5, card: 10 };

type KioskCall = Pick<CallOf, 'headers' | 'now'>;

export function createKioskGuard(database: Database, scanner: Scanner) {
  const { read } = database;

  /** Each kiosk has its own count, so staff can end a lock-out by starting the kiosk again. */
  function countCode(code: string, isKnown: boolean, call: KioskCall) {
    const kiosk = `kiosk ${readCookie(call)}`;
    const limits = [
      { name: `${kiosk} all`, max: MAX_CODES.all, counts: true },
      { name: `${kiosk} unknown`, max: MAX_CODES.unknown, counts: !isKnown },
    ];
    return limitGuesses(database, `${kiosk} code ${scanKey(code)}`, limits, call.now);
  }

  /** A staff card is a username, so the kiosk does not even admit that it exists. */
  async function findHolder(card: string) {
    const id = await scanner.memberId(card);
    if (id === undefined) return undefined;
    const member = await read
      .selectFrom('members')
      .select(['id', 'role', 'pin_hash as pinHash'])
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    if (isStaff(member)) return undefined;
    const needsPin = member.pinHash !== null || (await readSettings(read)).kioskNeedsPin;
    return { ...member, needsPin };
  }

  /** Whose card a scan is, if anyone's. A book is no guess, so returns go on during a lock-out. */
  async function lookUp(code: string, isBook: boolean, call: KioskCall) {
    const holder = await findHolder(code);
    if (holder || !isBook) await countCode(code, holder !== undefined, call);
    return holder;
  }

  /** The member who has shown this card, with its PIN where it needs one. */
  async function admit(
    { card, pin }: { card: string; pin?: string | undefined },
    call: KioskCall,
  ): Promise<{ id: number } | Refused> {
    const holder = await lookUp(card, false, call);
    if (!holder) return refused('MEMBER_NOT_FOUND');
    const { id, needsPin, pinHash } = holder;
    if (!needsPin) return { id };
    if (pinHash === null) throw problem('PIN_NEEDED', 'notSet');
    if (pin === undefined) throw new Problem('PIN_NEEDED');
    await checkPin(database, { id, pinHash }, pin, call.now);
    return { id };
  }

  /** An answer about a book that is out tells whether this member has it, which makes it a guess. */
  async function countPairing(
    memberId: number,
    item: Item,
    step: 'borrow' | 'keepOrReturn',
    now: Date,
  ) {
    const copies =
      item.kind === 'copy'
        ? [...(await findCopies(read, [item.bookId])).values()]
        : await copiesOfTitles(read, [item.titleId]);
    const loanIds = copies.flatMap(({ loanId }) => loanId ?? []);
    if (loanIds.length === 0 || (step === 'borrow' && copies.some(isAvailable))) return;
    const counts = !(await findParties(read, loanIds)).some((loan) => loan?.memberId === memberId);
    const book = `kiosk ${JSON.stringify(item)}`;
    const limits = [
      { name: book, max: MAX_MISMATCHES.book, counts },
      { name: `kiosk member ${memberId}`, max: MAX_MISMATCHES.card, counts },
    ];
    await limitGuesses(database, `${book} ${memberId}`, limits, now);
  }

  return { lookUp, admit, countPairing };
}

export type KioskGuard = ReturnType<typeof createKioskGuard>;
