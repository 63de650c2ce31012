import { Rollback } from '../../db/operation.ts';

/** Passed in by tests: a loan's history row is written, and its active row not yet added or removed. */
export type AfterHistory = (loan: { id: number; bookId: number }) => Promise<void> | void;

/** Shows each loan of a batch to the observer, whose error fails only that loan's command. */
export async function observeEach(
  observer: AfterHistory,
  loans: { command: object; id: number; bookId: number }[],
): Promise<void> {
  for (const { command, ...loan } of loans) {
    try {
      await observer(loan);
    } catch (error) {
      throw new Rollback([{ command, error: error as Error }]);
    }
  }
}
