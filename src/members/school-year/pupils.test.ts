import { expect, test } from 'vitest';
import { guessPupils } from './pupils.ts';

const PLAIN = { name: 'Pupil', role: 'member', category: null, grade: '3', group: 'A', number: 1 };

/** Who is left out of a class of twenty and these others. */
function leftOut(pupil, ...others) {
  const roll = [...Array(20).fill(pupil), ...others].map((fields) => ({ ...PLAIN, ...fields }));
  const pupils = guessPupils(roll);
  return roll.filter((member) => !pupils.has(member)).map(({ name }) => name);
}

test.for([
  [{}, { category: 'Teacher' }],
  [{}, { category: 'Student teacher' }],
  [{}, { role: 'librarian' }],
  [{}, { number: null }],
  [{}, { name: 'Ms Honey' }],
  [{ category: '학생' }, { category: '교직원' }],
  [{ category: 'Pupil' }, { category: null }],
  [{ category: 'Schüler' }, { category: 'Lehrer' }],
])('among %j, %j is no pupil', ([pupil, other]) => {
  const adult = { name: 'Adult', ...other };
  expect(leftOut(pupil, adult)).toEqual([adult.name]);
});

test('a pupil who helps at the desk, or has no number yet, is one', () => {
  const teacher = { name: 'Adult', category: 'Teacher' };
  expect(leftOut({}, teacher, { role: 'helper' }, { number: null })).toEqual(['Adult']);
});
