import { expect, test } from 'vitest';
import { LANGUAGES } from '../../shared/languages.ts';
import { MAIL_KINDS } from '../../shared/mail-kinds.ts';
import { checkWording, defaultWording, fillIn } from './wording.ts';

test.for(LANGUAGES)('the built-in wording in %s obeys the rules for librarians', (language) => {
  for (const kind of MAIL_KINDS) {
    expect(() => checkWording(kind, defaultWording(kind, language)), kind).not.toThrow();
  }
});

test.for([
  [{ body: '{nmae} {books}' }, /^body: \{nmae\} is not one of/],
  [{ body: '{link} {books}' }, /^body: \{link\} is not one of/],
  [{ body: 'Come by.' }, /^body: The text must hold \{books\} once\.$/],
  [{ body: '{books} {books}' }, /^body: The text must hold \{books\} once\.$/],
  [{ subject: '{books}' }, /^subject: The subject cannot hold \{books\}\.$/],
])('%j is refused, and the placeholder is named', ([change, message]) => {
  expect(() => checkWording('overdue', { subject: 'Late', body: '{books}', ...change })).toThrow(
    message,
  );
});

test('braces in a value stay text, and a subject stays on one line', () => {
  const values = { name: 'Ada\r\n{card}', card: 'M1' };
  expect(fillIn({ subject: 'For {name}', body: '{name} { x } {card}' }, values)).toEqual({
    subject: 'For Ada {card}',
    text: 'Ada\r\n{card} { x } M1',
  });
});
