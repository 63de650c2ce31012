import { expect, test } from 'vitest';
import { addressOrNull, domainOf, isEmail } from './address.ts';

test('an address is one bare mailbox, in any script', () => {
  const good = ['ada+books@home.example', '한강@예시.한국'];
  const bad = [
    'ada',
    'a@b@c',
    'a@x.example,b@x.example',
    'Ada <a@x.example>',
    'a@x.example\r\nBcc',
  ];
  expect([...good, ...bad].filter(isEmail)).toEqual(good);
});

test('a blank field is no address, and a wrong one is refused by its name', () => {
  expect([' ', ' a@b.example '].map((text) => addressOrNull('to', text))).toEqual([
    null,
    'a@b.example',
  ]);
  expect(() => addressOrNull('replyTo', 'nobody')).toThrow(/^replyTo:/);
});

test('a domain is in lower case', () => {
  expect(domainOf('Ada@School.Example')).toBe('school.example');
});
