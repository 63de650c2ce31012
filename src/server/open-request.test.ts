import { expect, test, vi } from 'vitest';
import { hasStalled } from './open-request.ts';

test('a body has stalled once a step has passed without enough bytes', () => {
  const [raw, socket] = [{ complete: false }, { bytesRead: 0 }];
  const request = { reply: { request: { raw } }, socket };
  const at = (ms, bytes) => {
    vi.spyOn(performance, 'now').mockReturnValue(ms);
    socket.bytesRead = bytes;
    return hasStalled(request, { stepMs: 100, bodyBytesPerStep: 10 });
  };
  expect([at(0, 0), at(100, 10), at(199, 19), at(200, 19)]).toEqual([false, false, false, true]);
  raw.complete = true;
  expect(at(900, 19)).toBe(false);
});
