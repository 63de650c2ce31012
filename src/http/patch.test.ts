import { expect, test } from 'vitest';
import { patched, patchedFields, valueGiven } from './patch.ts';

const BEFORE = Object.freeze({ name: 'Ann', email: 'ann@school.example', limits: { a: 1, b: 2 } });

test("a merge patch clears a resource's own field with null, and removes a nested one", () => {
  expect(patched(BEFORE, { email: null, limits: { a: null, c: 3 } })).toEqual({
    name: 'Ann',
    email: null,
    limits: { b: 2, c: 3 },
  });
});

test('a JSON Patch changes a copy, or replaces the whole', () => {
  const change = [{ op: 'replace', path: '/limits/a', value: 9 }];
  expect(patched(BEFORE, change)).toEqual({ ...BEFORE, limits: { a: 9, b: 2 } });
  expect(BEFORE.limits.a).toBe(1);
  expect(patched(BEFORE, [{ op: 'replace', path: '', value: { name: 'Bo' } }])).toEqual({
    name: 'Bo',
  });
});

test('an operation that fails or lacks a part is named', () => {
  const stale = { op: 'test', path: '/name', value: 'Bo' };
  expect(() => patched(BEFORE, [stale])).toThrow('Operation 0 (test /name) does not apply.');
  expect(() => patched(BEFORE, [{ op: 'move', path: '/name' }])).toThrow(
    '0.from: This is required.',
  );
});

test('copies cannot grow a document without end', () => {
  const double = (_, n) => ({ op: 'copy', from: '/limits', path: `/limits/k${n}` });
  expect(() => patched(BEFORE, Array.from({ length: 40 }, double))).toThrow('too large');
});

test('the fields that a patch writes leave out those that it only tests', () => {
  const operations = [
    { op: 'test', path: '/name', value: 'Ann' },
    { op: 'add', path: '/limits/c', value: 3 },
    { op: 'remove', path: '/limits/a' },
  ];
  expect(patchedFields(operations)).toEqual(['limits']);
  expect(patchedFields({ name: 'Bo', email: null })).toEqual(['name', 'email']);
});

test("a field's given value is the last that the body spells out", () => {
  const set = (path, value) => ({ op: 'add', path, value });
  expect(valueGiven({ password: 'one' }, 'password')).toBe('one');
  expect(valueGiven([set('/password', 'one'), set('', { password: 'two' })], 'password')).toBe(
    'two',
  );
  expect(valueGiven([set('/name', 'Bo')], 'password')).toBeUndefined();
});

test('many copies of a large value are refused, even where each replaces the last', () => {
  const large = { op: 'add', path: '/a', value: Array(3000).fill({}) };
  const copies = Array(997).fill({ op: 'copy', from: '/a', path: '/b' });
  expect(() => patched(BEFORE, [large, ...copies])).toThrow('copied or moved too much');
});

test('moves and additions cannot nest a document without end', () => {
  const wrap = [
    { op: 'add', path: '/outer', value: {} },
    { op: 'move', from: '/limits', path: '/outer/inner' },
    { op: 'move', from: '/outer', path: '/limits' },
  ];
  expect(() => patched(BEFORE, Array(300).fill(wrap).flat())).toThrow('nests deeper than 32');
  const deeper = (_, n) => ({ op: 'add', path: '/a'.repeat(n + 1), value: {} });
  expect(() => patched(BEFORE, Array.from({ length: 40 }, deeper))).toThrow('nests deeper');
});

test('long lists are tested as quickly as they are read', () => {
  const list = Array.from({ length: 20_000 }, (_, n) => n);
  const testFor = (value) => patched({ list }, [{ op: 'test', path: '/list', value }]);
  expect(testFor([...list])).toEqual({ list });
  expect(() => testFor(list.toReversed())).toThrow('does not apply');
});

test.each([
  { op: 'move', from: '/limits', path: '/limits/a' },
  { op: 'add', path: '/name/first', value: 'A' },
  { op: 'move', from: '/name/length', path: '/email' },
  { op: 'add', path: '/__proto__', value: { role: 'admin' } },
])('%o leads nowhere in the document', (operation) => {
  expect(() => patched(BEFORE, [operation])).toThrow('does not apply');
});
