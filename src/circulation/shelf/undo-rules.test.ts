import { expect, test } from 'vitest';
import { whyCancellationStands, whyReturnStands } from './undo-rules.ts';

const now = new Date('2027-03-01T10:05:00.000Z');
const [IN_TIME, TOO_EARLY] = ['2027-03-01T10:00:00.000Z', '2027-03-01T09:59:59.999Z'];

test.each([
  [{}, undefined],
  [{ returnedAt: TOO_EARLY }, 'tooLate'],
  [{ returnedAt: null }, 'stillOut'],
  [{ returnChannel: 'desk' }, 'notYours'],
  [{ returnChannel: 'kiosk' }, 'notYours'],
  [{ returnChannel: null }, 'notYours'],
  [{ endedAs: 'taken-over' }, 'notYours'],
] as const)('an own return with %j stands because of: %s', (change, reason) => {
  const loan = { returnedAt: IN_TIME, endedAs: null, returnChannel: 'self-service' } as const;
  expect(whyReturnStands({ ...loan, ...change }, { channel: 'self-service', now })).toBe(reason);
});

test.each([
  [{}, undefined],
  [{ endedAt: TOO_EARLY }, 'tooLate'],
  [{ endedAt: null }, 'stillHeld'],
  [{ cancelledBy: 'staff' }, 'notYours'],
  [{ cancelledBy: null }, 'notYours'],
] as const)('an own cancellation with %j stands because of: %s', (change, reason) => {
  const hold = { endedAt: IN_TIME, cancelledBy: 'member', ...change } as const;
  expect(whyCancellationStands(hold, now)).toBe(reason);
});
