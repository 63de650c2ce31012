import { expect, test } from 'vitest';
import { Problem, problem } from '../errors/problem.ts';
import { toFailure } from './failure.ts';
import { toError } from './worker.ts';

const acrossThreads = (error) => toError(structuredClone(toFailure(error)));

test('a problem arrives as a problem, with its refusal', () => {
  const sent = problem('BACKUP_INVALID', 'newer', { version: 9, known: 8 });
  expect(acrossThreads(sent)).toBeInstanceOf(Problem);
  expect(acrossThreads(sent).refusal).toEqual(sent.refusal);
});

test('any other error keeps its stack, and its causes their codes', () => {
  const cause = Object.assign(new Error('No space.'), { code: 'ENOSPC' });
  const sent = new Error('No copy.', { cause: new AggregateError([cause]) });
  expect(acrossThreads(sent)).toMatchObject({
    message: 'No copy.',
    stack: sent.stack,
    cause: { cause: { message: 'No space.', code: 'ENOSPC' } },
  });
});
