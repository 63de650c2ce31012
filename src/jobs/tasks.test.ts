import { expect, test, vi } from 'vitest';
import { Tasks } from './tasks.ts';

test('a task that is woken while it runs goes once more, and never overlaps itself', async () => {
  const tasks = new Tasks(console);
  const events = [];
  const task = tasks.every('work', 60_000, async () => {
    if (events.push('start') === 1) for (const _ of [1, 2]) task.wake();
    await new Promise(setImmediate);
    events.push('end');
  });
  await tasks.run('work');
  await tasks.stop();
  expect(events).toEqual(['start', 'end', 'start', 'end']);
});

test('a failure is logged, and nothing runs after the stop', async () => {
  const log = { error: vi.fn() };
  const tasks = new Tasks(log);
  const err = new Error('no');
  tasks.every('work', 60_000, () => Promise.reject(err));
  await tasks.run();
  await tasks.stop();
  await tasks.run();
  expect(log.error.mock.calls).toEqual([[{ err }, 'work failed']]);
});
