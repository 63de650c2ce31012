import { expect, test } from 'vitest';
import { codeToStore } from './typed-code.ts';

test.for([
  ['ㅠ000001', 'b000001'],
  ['뜨0042', 'Em0042'],
  ['http://10.0.0.2:8080/app/b/B1', 'B1'],
  ['A123B', 'A123B'],
  ['É1', 'É1'],
  ['홍길동', '홍길동'],
])('%s is stored as %s', ([typed, stored]) => {
  expect(codeToStore(typed)).toBe(stored);
});
