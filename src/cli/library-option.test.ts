import { expect, test } from 'vitest';
import { parseLocation } from './library-option.ts';

test.each(['library.db', 'C:\\data\\library.db', 'postgres://db/library'])(
  '%s is a library',
  (text) => {
    expect(parseLocation(text)).toBe(text);
  },
);

test.each(['', ' ', ':memory:', 'mysql://db/library', 'file:library.db'])(
  '"%s" is none',
  (text) => {
    expect(() => parseLocation(text)).toThrow('the path of a SQLite file');
  },
);
