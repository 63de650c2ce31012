import { expect, test } from 'vitest';
import { explain, failure } from './explain.ts';

const withCode = (code) => Object.assign(new Error('/srv/secret.db'), { code });

test('a fault of the storage, at any depth, becomes advice that names no path', () => {
  const cause = new Error('Copying failed.', { cause: withCode('SQLITE_FULL') });
  expect(explain(failure('No backup.', cause))).toBe(
    'No backup. The disk is full. Free some space on it.',
  );
});

test('any other failure is followed by its causes', () => {
  expect(explain(failure('No backup.', withCode('EMFILE')))).toBe('No backup. /srv/secret.db');
});
