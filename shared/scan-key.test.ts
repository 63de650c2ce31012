import { expect, test } from 'vitest';
import { pickScanned, scanKey } from './scan-key.ts';

test('case, width, padding and leading zeros make no difference to a key', () => {
  expect([' ab12 ', 'ＡＢ１２', '00ab12'].map(scanKey)).toEqual(['AB12', 'AB12', 'AB12']);
});

test('other zeros count', () => {
  expect(['000', 'B001', '100'].map(scanKey)).toEqual(['0', 'B001', '100']);
});

test('of several codes with one key, a scan picks its own spelling, and never guesses', () => {
  const pick = (scan, codes) => pickScanned(scan, codes, (code) => code);
  expect(pick('7', ['007'])).toBe('007');
  expect(pick('007 ', ['7', '007'])).toBe('007');
  expect(pick('0a', ['A', '0A'])).toBe('0A');
  expect(pick('07', ['7', '007'])).toBeUndefined();
  expect(pick('7', [])).toBeUndefined();
});
