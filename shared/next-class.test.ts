import { expect, test } from 'vitest';
import { nextClasses } from './next-class.ts';

function propose(classes) {
  const next = nextClasses(classes);
  return classes.map(next);
}

const SCHOOLS = [
  ['1, 2, 9, 10', '2, 3, 10, leave'],
  ['3A, 3B, 4A', '4A, 4B, leave'],
  ['3-2, 4-1, 4-2', '4-2, leave, leave'],
  ['01, 09, 10', '02, 10, leave'],
  ['Pre-K, K, 1, 2', 'K, 1, 2, leave'],
  ['KA, K-2, 1A', '1A, 1-2, leave'],
  ['TK, Kindergarten, Grade 1', 'Kindergarten, Grade 1, leave'],
  ['Nursery, Reception, Year 1, Year 2', 'Reception, Year 1, Year 2, leave'],
  ['Reception Blue, Year 1 Blue', 'Year 1 Blue, leave'],
  ['Grade 9, Grade 10, Grade 11', 'Grade 10, Grade 11, leave'],
  [
    'K, 1st grade, 2nd grade, 3rd grade, 4th grade',
    '1st grade, 2nd grade, 3rd grade, 4th grade, leave',
  ],
  ['1학년, 2학년 3반, 6학년', '2학년, 3학년 3반, leave'],
  ['중1, 중2, 중3', '중2, 중3, leave'],
  ['초6, 중1, 중3, 고1, 고3', '중1, 중2, 고1, 고2, leave'],
  ['P6, P7, S1', 'P7, S1, leave'],
  ['2학년, 중1', 'unclear, leave'],
  ['1, 2, 3/4', '2, 3, unclear'],
  ['Owls, Kestrels, Room 12, Class of 2031, 101, 2반, K2', Array(7).fill('unclear').join(', ')],
  ['3A, 3B', 'unclear, unclear'],
];

for (const field of ['grade', 'group']) {
  test.for(SCHOOLS)(`as the ${field}, %s become %s`, ([names, expected]) => {
    const classes = names.split(', ').map((name) => ({ grade: null, group: null, [field]: name }));
    const proposed = propose(classes).map((next) => next[field] ?? next);
    expect(proposed.join(', ')).toBe(expected);
  });
}

test.for([
  ['3', '3', '4', '3'],
  ['3', '3반', '4', '3반'],
  ['3', 'Owls', '4', 'Owls'],
  ['3', '3A', '4', '4A'],
  ['Year 3', '3-2', 'Year 4', '4-2'],
  ['K', 'KA', '1', '1A'],
])('grade %s, class %s becomes grade %s, class %s', ([grade, group, nextGrade, nextGroup]) => {
  const [next] = propose([
    { grade, group },
    { grade: '6', group: null },
  ]);
  expect(next).toEqual({ grade: nextGrade, group: nextGroup });
});
