import { gate } from '@lendonce/idempotency/testing';
import { expect, test, vi } from 'vitest';
import { boundedQueue } from './queue.ts';

const BUSY = { code: 'BUSY', reason: 'queue' };

function occupied(maxWaitMs) {
  const queue = boundedQueue({ atOnce: 1, maxWaiting: 1, maxWaitMs });
  const held = gate();
  return { queue, first: queue(held.pass), held };
}

test('work waits its turn, and a full queue refuses at once', async () => {
  const { queue, held } = occupied(10_000);
  const second = queue(async () => 'second');
  await expect(queue(async () => 'third')).rejects.toMatchObject(BUSY);
  held.open();
  expect(await second).toBe('second');
});

test('work that has waited too long is refused and never runs', async () => {
  const { queue, first, held } = occupied(5);
  const late = vi.fn();
  await expect(queue(late)).rejects.toMatchObject(BUSY);
  held.open();
  await first;
  await new Promise(setImmediate);
  await expect(queue(() => Promise.reject(new Error('its own')))).rejects.toThrow('its own');
  expect(late).not.toHaveBeenCalled();
});
