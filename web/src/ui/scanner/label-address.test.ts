import { expect, test } from 'vitest';
import { codeInScan } from './label-address.ts';

test.for([
  ['B000001', 'B000001'],
  ['http://10.0.0.2:8080/app/b/B1', 'B1'],
  ['https://library.example/app/b/A%2F7%20%232+', 'A/7 #2+'],
  ['ㅗㅅ세://10.0.0.2/메ㅔ/ㅠ/ㅠ1', 'b1'],
  ['http://10.0.0.2/app/b/50%', '50%'],
])('%s is the code %s', ([scan, code]) => {
  expect(codeInScan(scan)).toBe(code);
});
