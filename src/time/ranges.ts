import { invalid } from '../errors/problem.ts';

/** Refuses a range that ends before it starts, which would otherwise quietly match nothing. */
export function assertInOrder<End extends string | number>(
  startField: string,
  start: End | undefined,
  end: End | undefined,
): void {
  if (start !== undefined && end !== undefined && start > end) {
    throw invalid(startField, 'reversedRange');
  }
}
