import { expect, test } from 'vitest';
import { lastDayUnder } from './pickup-rules.ts';

const closed = (...closedDates: string[]) => ({
  timeZone: 'UTC',
  closedWeekdays: [],
  closedDates,
  countClosedDays: true,
});
const HOLD = { readyOn: '2027-03-01', expiresOn: '2027-03-08', holdDays: 7 };

test.each([
  ['over its last day', '2027-03-05/2027-03-20', '2027-03-28'],
  ['within its days', '2027-03-02/2027-03-06', '2027-03-14'],
  ['after its last day', '2027-03-09/2027-03-20', '2027-03-08'],
  ['before it was ready', '2027-02-01/2027-02-28', '2027-03-08'],
])('a hold and a new closure %s', (_where, closure, lastDay) => {
  expect(lastDayUnder(closed(closure), closed(), HOLD)).toBe(lastDay);
});

test('a closure that was known takes nothing, unless the hold would end in it', () => {
  const [within, over] = [closed('2027-03-03'), closed('2027-03-08')];
  expect(lastDayUnder(within, within, HOLD)).toBe('2027-03-08');
  expect(lastDayUnder(over, over, HOLD)).toBe('2027-03-16');
});

test('a closure never shortens a hold that staff extended', () => {
  const extended = { ...HOLD, expiresOn: '2027-04-30' };
  expect(lastDayUnder(closed('2027-03-03'), closed(), extended)).toBe('2027-04-30');
});
