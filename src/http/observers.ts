import { CommandsFailed } from '@lendonce/idempotency';
import type { Observers } from './services.ts';

/**
 * Shows each loan of a batch to an observer, once its history is written. The observer's error
 * fails only the command that owns the loan. With no observer, nothing is waited for.
 */
export async function observeEach(
  observe: Observers['after-history'],
  history: Promise<unknown>,
  loans: { id: number; bookId: number }[],
  commandOfBook: (bookId: number) => number,
): Promise<void> {
  if (!observe) return;
  await history;
  for (const loan of loans) {
    try {
      await observe(loan);
    } catch (error) {
      throw new CommandsFailed([[commandOfBook(loan.bookId), error as Error]]);
    }
  }
}
