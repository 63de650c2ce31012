import { expect, test } from 'vitest';
import { splitSecret } from './secrets.ts';

test('a body without a secret is left as it is', () => {
  expect(splitSecret({ name: 'Ann' })).toEqual({ body: { name: 'Ann' } });
});

test.each([
  [
    { name: 'Ann', password: 'hidden' },
    { name: 'Ann', password: '' },
  ],
  [[{ op: 'add', path: '/apiKey', value: 'hidden' }], [{ op: 'add', path: '/apiKey', value: '' }]],
  [
    [{ op: 'replace', path: '', value: { password: 'hidden' } }],
    [{ op: 'replace', path: '', value: { password: '' } }],
  ],
])('a secret is taken out of %j', (sent, body) => {
  expect(splitSecret(sent)).toEqual({ body, secret: '["hidden"]' });
});
