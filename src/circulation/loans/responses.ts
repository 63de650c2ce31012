import type { WriteResponse } from '@lendonce/idempotency';

import { entityTag, JSON_TYPE } from '../../http/responses.ts';

/** `namedMembers` adds to those found in `memberId` fields; erasing any of them blanks the answer. */
export function json(value: unknown, status = 200, namedMembers: number[] = []): WriteResponse {
  const body = JSON.stringify(value);
  const named = Array.from(body.matchAll(/"memberId":(\d+)/g), ([, id]) => String(id));
  const subjects = [...new Set([...named, ...namedMembers.map(String)])];
  return { status, headers: { 'content-type': JSON_TYPE }, body, subjects };
}

/** One thing that has an address of its own, with its `ETag`. */
export function resource(value: object, namedMembers?: number[]): WriteResponse {
  const response = json(value, 200, namedMembers);
  response.headers.etag = entityTag(response.body);
  return response;
}

/** 201 with the id alone, or with the whole resource where the caller asked for it. */
export function created(collection: string, id: number, whole?: WriteResponse): WriteResponse {
  const { headers, body, subjects } = whole ?? { headers: {}, body: `{"id":${id}}` };
  return {
    status: 201,
    headers: { ...headers, 'content-type': JSON_TYPE, location: `${collection}/${id}` },
    body,
    subjects,
  };
}
