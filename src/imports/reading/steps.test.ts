import { expect, test } from 'vitest';
import { inSteps } from './steps.ts';

async function stepsOf(batches, weigh) {
  const steps = [];
  const pieces = batches.map((items) => ({ items, progress: 1 }));
  for await (const step of inSteps(pieces, (_db, items) => items, weigh)) steps.push(step.plan());
  return steps;
}

test('steps go by weight, however the file was read in pieces', async () => {
  const expected = [[100, 200], [300], [1, 2]];
  expect(await stepsOf([[100, 200, 300, 1, 2]], Number)).toEqual(expected);
  expect(await stepsOf([[100], [], [200, 300, 1], [2]], Number)).toEqual(expected);
});
