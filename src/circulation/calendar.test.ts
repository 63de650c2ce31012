import { expect, test } from 'vitest';
import { aPolicy } from '../../test/support/lending-facts.ts';
import { daysOverdue, openDayAfter, overdueBefore } from './calendar.ts';

const under = (settings) => aPolicy({ settings }).settings;

test('a due date on a yearly closure entered last year moves to the next open day', () => {
  const settings = under({
    closedDates: ['03-15', '2028-03-16/2028-03-17'],
    closedWeekdays: [6, 7],
  });
  expect(openDayAfter(settings, '2028-03-01', 14)).toBe('2028-03-20');
});

test('a yearly closure may span the new year', () => {
  expect(openDayAfter(under({ closedDates: ['12-24/01-02'] }), '2027-12-15', 14)).toBe(
    '2028-01-03',
  );
});

test('where every day is closed, the due date stays where it fell', () => {
  expect(openDayAfter(under({ closedWeekdays: [1, 2, 3, 4, 5, 6, 7] }), '2027-03-01', 14)).toBe(
    '2027-03-15',
  );
});

test("a book is late from the next day in the library's own time zone", () => {
  const at = new Date('2027-03-16T09:00:00+11:00');
  expect(daysOverdue(under({ timeZone: 'Australia/Sydney' }), '2027-03-15', at)).toBe(1);
  expect(daysOverdue(under({ timeZone: 'UTC' }), '2027-03-15', at)).toBe(0);
});

test.for([
  [true, 2, '2027-03-07'],
  [false, 0, '2027-03-05'],
])(
  'with countClosedDays %s, a book due on Friday is %i days late on Sunday',
  ([countClosedDays, days, before]) => {
    const [settings, sunday] = [
      under({ countClosedDays, closedWeekdays: [6, 7] }),
      new Date('2027-03-07T12:00Z'),
    ];
    expect([daysOverdue(settings, '2027-03-05', sunday), overdueBefore(settings, sunday)]).toEqual([
      days,
      before,
    ]);
  },
);
