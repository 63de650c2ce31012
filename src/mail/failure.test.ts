import { expect, test } from 'vitest';
import { explainFailure } from './failure.ts';

const failure = (command, response, code = undefined) =>
  explainFailure(Object.assign(new Error(response ?? 'Failed'), { command, response, code }));

test.for([
  ['DATA', '550 5.4.5 Daily user sending limit exceeded', 'account quota'],
  [
    'DATA',
    '554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException',
    'account quota',
  ],
  [
    'RCPT TO',
    '554 5.7.1 <a@b.example>: Recipient address rejected: You have exceeded your quota',
    'account quota',
  ],
  ['RCPT TO', '554 5.7.1 <a@b.example>: Relay access denied', 'account sender'],
  [
    'RCPT TO',
    '553 5.7.1 <a@b.example>: Sender address rejected: not owned by user',
    'account sender',
  ],
  ['RCPT TO', '530 5.7.0 Authentication required', 'account password'],
  ['DATA', '421 4.7.0 Try again later, closing connection', 'account refused'],
  ['MAIL FROM', '550 No', 'connection sender'],
  ['AUTH PLAIN', '535 5.7.8 Username and Password not accepted', 'connection password'],
  ['CONN', undefined, 'connection unreachable'],
  ['RCPT TO', '550 5.1.1 <a@b.example>: User unknown in relay recipient table', 'message refused'],
  ['RCPT TO', '550 <relay.sender@b.example> unknown', 'message refused'],
  [
    'RCPT TO',
    '452 4.2.2 The email account that you tried to reach is over quota',
    'message refused',
  ],
  ['DATA', '552 5.3.4 Message too big', 'message refused'],
  ['DATA', '554 5.7.1 Rejected by policy', 'unclear refused'],
])('at %s, "%s" is judged as: %s', ([command, response, judged]) => {
  const { about, cause } = failure(command, response);
  expect(`${about} ${cause}`).toBe(judged);
});

test('an address that cannot be sent at all fails alone', () => {
  expect(failure('API', undefined, 'EENVELOPE')).toMatchObject({
    about: 'message',
    isPermanent: true,
  });
});

test('the reason never quotes an address', () => {
  expect(failure('RCPT TO', '550 <ada@home.example> unknown').reason).toBe('550 <…> unknown');
});
