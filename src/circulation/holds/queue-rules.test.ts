import { expect, test } from 'vitest';
import { aCopy, aPolicy, aWaiter, frozen, NOW } from '../../../test/support/lending-facts.ts';
import { offerEach } from './queue-rules.ts';

const offer = (waiters, copies, policy = aPolicy()) => [
  ...offerEach(policy, frozen(new Map([[1, waiters]])), frozen(copies), NOW).values(),
];
const pairs = (offers) => offers.map(({ holdId, bookId }) => [holdId, bookId]);

test('copies go to the queue in its order, one each', () => {
  expect(pairs(offer([aWaiter(5), aWaiter(6)], [aCopy(1), aCopy(2), aCopy(3)]))).toEqual([
    [5, 1],
    [6, 2],
  ]);
});

test('only an available copy of the title is offered', () => {
  const others = [{ loanId: 1000 }, { holdId: 4 }, { state: 'damaged' }, { titleId: 2 }];
  expect(
    offer(
      [aWaiter(5)],
      others.map((fields) => aCopy(1, fields)),
    ),
  ).toEqual([]);
});

test('whoever may not borrow a copy is passed over, and gets the next that they may', () => {
  const policy = aPolicy({ rules: [{ category: 'Child', type: 'DVD', referenceOnly: true }] });
  const waiters = [
    aWaiter(4, { expiresOn: '2027-02-28' }),
    aWaiter(5, { category: 'Child' }),
    aWaiter(6),
  ];
  expect(pairs(offer(waiters, [aCopy(1, { type: 'DVD' }), aCopy(2)], policy))).toEqual([
    [6, 1],
    [5, 2],
  ]);
});

test('a copy is kept until an open day', () => {
  const policy = aPolicy({ settings: { closedWeekdays: [6, 7] }, rule: { holdDays: 5 } });
  expect(offer([aWaiter(5)], [aCopy(1)], policy)).toEqual([
    { holdId: 5, bookId: 1, readyAt: NOW, expiresOn: '2027-03-08' },
  ]);
});
