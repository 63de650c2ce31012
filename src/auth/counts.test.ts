import { expect, test } from 'vitest';
import { refuseUntilReset } from './counts.ts';

const now = new Date('2026-03-02T09:00:00.000Z');

test('a caller is told to wait for the last full bucket, in whole seconds', () => {
  const full = [{ resets_at: '2026-03-02T09:01:00.200Z' }, { resets_at: '2026-03-02T09:00:05Z' }];
  expect(() => refuseUntilReset(full, now)).toThrow(
    expect.objectContaining({ code: 'TOO_MANY_ATTEMPTS', headers: { 'retry-after': '61' } }),
  );
  expect(() => refuseUntilReset([], now)).not.toThrow();
});
