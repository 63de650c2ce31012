import { expect, test } from 'vitest';
import { explainFailure } from './smtp.ts';

const failure = (fields, message = 'Refused') =>
  explainFailure(Object.assign(new Error(message), fields));

test.for([
  [
    { command: 'RCPT TO', responseCode: 550 },
    { isAboutMessage: true, isFinal: true },
  ],
  [
    { command: 'DATA', responseCode: 451 },
    { isAboutMessage: true, isFinal: false },
  ],
  [
    { command: 'AUTH PLAIN', responseCode: 535 },
    { isAboutMessage: false, isFinal: false },
  ],
  [{ command: 'CONN' }, { isAboutMessage: false, isFinal: false }],
])('%j is judged as %j', ([fields, judged]) => {
  expect(failure(fields)).toMatchObject(judged);
});

test('the reason never quotes an address', () => {
  expect(failure({}, '550 <ada@home.example> unknown').reason).toBe('550 <…> unknown');
});
