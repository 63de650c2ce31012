import { expect, test } from 'vitest';
import { ROUTES } from '../../shared/api/routes.ts';
import { refusal } from '../../shared/errors/refusal.ts';
import { entityTag, refusalResponse, toResponse } from './responses.ts';

const PLAIN = { headers: {} };
const WHOLE = { headers: { prefer: 'return=representation' } };
const creation = (show) => ({ id: 7, location: '/members/7', show, subjects: [7] });

test('a creation answers with its id alone, which names nobody, and loads nothing', async () => {
  const show = () => expect.unreachable();
  expect(await toResponse(ROUTES['POST /members'], PLAIN, creation(show))).toEqual({
    status: 201,
    headers: { 'content-type': 'application/json; charset=utf-8', location: '/members/7' },
    body: '{"id":7}',
  });
});

test('a creation that is asked for whole has its ETag and its subjects', async () => {
  const show = async () => ({ id: 7, name: 'Ann' });
  const body = '{"id":7,"name":"Ann"}';
  expect(await toResponse(ROUTES['POST /members'], WHOLE, creation(show))).toMatchObject({
    status: 201,
    headers: { location: '/members/7', etag: entityTag(body) },
    body,
    subjects: ['7'],
  });
});

test('subjects are those declared, whatever the JSON says', async () => {
  const result = { value: { memberId: 1 }, subjects: [2, null, 2, 3] };
  const { subjects, headers } = await toResponse(ROUTES['POST /desk/undo'], PLAIN, result);
  expect(subjects).toEqual(['2', '3']);
  expect(headers.etag).toBeUndefined();
});

test('a result without a value has the status of its route, and no body', async () => {
  const response = await toResponse(ROUTES['DELETE /books/:id'], PLAIN, {});
  expect(response).toEqual({ status: 204, headers: {}, body: '' });
});

test('a refusal carries its data and its English, but not its subjects', () => {
  const taken = refusal('BARCODE_TAKEN', 'barcode', { barcode: 'B1' });
  const { status, body, subjects } = refusalResponse({ ...taken, entryId: 3, subjects: [5] });
  expect([status, subjects]).toEqual([409, ['5']]);
  expect(JSON.parse(body)).toEqual({
    type: 'urn:lendonce:BARCODE_TAKEN',
    title: 'Another book has this barcode.',
    status: 409,
    detail: 'Another book has the barcode B1.',
    code: 'BARCODE_TAKEN',
    reason: 'barcode',
    params: { barcode: 'B1' },
    entryId: 3,
  });
});
