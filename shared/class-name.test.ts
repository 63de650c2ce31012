import { expect, test } from 'vitest';
import { className } from './class-name.ts';

test.for([
  ['3', '2', '3-2'],
  ['3', null, '3'],
  [null, 'Owls', 'Owls'],
  [null, null, ''],
])('grade %s and class %s are written %j', ([grade, group, name]) => {
  expect(className({ grade, group })).toBe(name);
});
