import { type Refused, refused } from '../../errors/refused.ts';
import type { Scanner } from './scanner.ts';

/** Refuses where one of these codes is, or may be, the card of the next person in the queue. */
export async function doubtBorrower(
  scanner: Scanner,
  memberId: number,
  codes: string[],
): Promise<Refused | undefined> {
  const scans = await Promise.all(
    codes.map(async (code) => {
      const [holderId, bookId] = await Promise.all([scanner.memberId(code), scanner.bookId(code)]);
      const isBook = bookId !== undefined || scanner.isbn(code) !== undefined;
      return { code, holderId, isSafe: holderId === undefined ? isBook : holderId === memberId };
    }),
  );
  const doubtful = scans.filter(({ isSafe }) => !isSafe);
  if (doubtful.length === 0) return undefined;
  const otherCard = doubtful.findLast(({ holderId }) => holderId !== undefined)?.code;
  return refused({ code: 'BORROWER_UNCERTAIN', otherCard });
}
