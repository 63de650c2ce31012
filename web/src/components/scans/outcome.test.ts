import { expect, test } from 'vitest';
import { answers, deskEntry } from '../../../../test/support/desk-entries.ts';
import { outcomeOf } from './outcome.ts';

const { none, sent, refused, alreadyHas, expired } = answers;
const [loan, lateLoan, hold] = [{ daysOverdue: 0 }, { daysOverdue: 2 }, { id: 7 }];

test.for([
  ['checkout', none, 'waiting', 'plain'],
  ['checkout', sent(loan, 201), 'lent', 'good'],
  ['checkout', sent({ reviewId: 1 }, 202), 'forReview', 'warn'],
  ['checkout', refused({ code: 'MEMBER_BLOCKED' }), 'refused', 'bad'],
  ['checkout', alreadyHas(loan), 'alreadyHas', 'info'],
  ['checkout', expired, 'unsure', 'bad'],
  ['renewal', sent(loan), 'renewed', 'good'],
  ['undo', sent({ loan: null }), 'undone', 'info'],
  ['return', sent({ loan, hold: null }), 'returned', 'good'],
  ['return', sent({ loan: lateLoan, hold: null }), 'returnedLate', 'warn'],
  ['return', sent({ loan: null, hold: null }), 'wasNotOut', 'info'],
  ['return', sent({ loan: lateLoan, hold: null, notice: 'damaged' }), 'damaged', 'warn'],
  ['return', sent({ loan: null, hold, notice: 'found' }), 'forHold', 'warn'],
])('a %s with the answer %j is %s', ([kind, answer, name, tone]) => {
  expect(outcomeOf(deskEntry(kind, {}, answer))).toMatchObject({ name, tone });
});

test('a found copy comes with the loan in which it was lost, which is not one to undo', () => {
  const answer = sent({ loan: null, hold: null, notice: 'found', lostLoan: loan });
  expect(outcomeOf(deskEntry('return', {}, answer))).toMatchObject({ loan: null, lostLoan: loan });
});
