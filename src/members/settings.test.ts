import { expect, test } from 'vitest';
import { normalised } from './settings.ts';

const NONE = { emailDomains: [], schoolYearStart: null };

test('domains are kept in lower case, without an @, and once each', () => {
  const emailDomains = [' @School.Example ', 'school.example'];
  expect(normalised({ ...NONE, emailDomains }).emailDomains).toEqual(['school.example']);
});

test.for(['school', 'ada@school.example', '*.example'])(
  '%s is refused by its place in the list',
  (domain) => {
    expect(() => normalised({ ...NONE, emailDomains: ['a.example', domain] })).toThrow(
      /^emailDomains.1:/,
    );
  },
);

test.for(['02-29', '04-31', '13-01'])('a school year cannot start on %s', (schoolYearStart) => {
  expect(() => normalised({ ...NONE, schoolYearStart })).toThrow(/^schoolYearStart:/);
});
