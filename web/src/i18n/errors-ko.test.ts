import { expect, test } from 'vitest';
import { ERROR_STATUS } from '../../../shared/errors/codes.ts';
import { ERRORS_IN_KOREAN } from './errors-ko.ts';

test('every error code of the server, and no other, has a Korean sentence', () => {
  expect(Object.keys(ERRORS_IN_KOREAN).sort()).toEqual(Object.keys(ERROR_STATUS).sort());
});
