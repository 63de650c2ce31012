import { expect, test } from 'vitest';
import { dayStarts } from './day-starts.ts';
import { addDays, dayOf, daysBetween, hourOf, isTimeZone, weekdayOf } from './days.ts';

test('one instant has a day and an hour in each time zone', () => {
  const instant = new Date('2027-03-01T15:30:00Z');
  const zones = ['UTC', 'Asia/Seoul', 'America/New_York'];
  expect(zones.map((zone) => dayOf(instant, zone))).toEqual([
    '2027-03-01',
    '2027-03-02',
    '2027-03-01',
  ]);
  expect(zones.map((zone) => hourOf(instant, zone))).toEqual([15, 0, 10]);
});

test('the day changes at midnight exactly', () => {
  expect(dayOf(new Date('2027-03-01T23:59:59.999Z'), 'UTC')).toBe('2027-03-01');
  expect(dayOf(new Date('2027-03-02T00:00:00.000Z'), 'UTC')).toBe('2027-03-02');
});

test('days are counted across leap days and years, both ways', () => {
  expect([addDays('2028-02-28', 1), addDays('2027-01-01', -1)]).toEqual([
    '2028-02-29',
    '2026-12-31',
  ]);
  expect([
    daysBetween('2028-02-28', '2028-03-01'),
    daysBetween('2027-01-02', '2027-01-01'),
  ]).toEqual([2, -1]);
});

test('weekdays run from Monday, 1, to Sunday, 7', () => {
  expect(['2027-03-01', '2027-03-07'].map(weekdayOf)).toEqual([1, 7]);
});

test('a time zone is taken by its name, and never guessed from an abbreviation', () => {
  const names = ['UTC', 'GMT', 'Europe/London', 'asia/seoul'];
  expect([...names, 'BST', 'ist', 'EST', 'JST', 'Mars/Base', ''].filter(isTimeZone)).toEqual(names);
});

test('a day starts at 01:00 where daylight saving time skips its midnight', async () => {
  const startOf = await dayStarts('America/Sao_Paulo');
  expect(['2017-10-15', '2017-10-16'].map(startOf)).toEqual([
    '2017-10-15T03:00:00.000Z',
    '2017-10-16T02:00:00.000Z',
  ]);
});
