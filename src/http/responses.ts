import { hash } from 'node:crypto';
import type { WriteResponse } from '@lendonce/idempotency';
import type { Route } from '../../shared/api/route.ts';
import { ERROR_STATUS } from '../../shared/errors/codes.ts';
import type { Refusal } from '../../shared/errors/refusal.ts';
import { inEnglish } from '../errors/problem.ts';
import { english } from '../i18n/translator.ts';
import type { CallOf } from './call.ts';
import type { AnyResult, Subjects } from './result.ts';

export const JSON_TYPE = 'application/json; charset=utf-8';

export const entityTag = (body: WriteResponse['body']) =>
  `"${hash('sha256', body, 'base64url').slice(0, 22)}"`;

export const wantsRepresentation = ({ headers }: Pick<CallOf, 'headers'>) =>
  /\breturn="?representation\b/i.test(String(headers.prefer ?? ''));

/** The lowest that a route declares. */
export const usualStatus = ({ responses }: Route) => Number(Object.keys(responses)[0]);

const toScopes = (subjects: Subjects = []) =>
  [...new Set(subjects)].filter((id) => id !== null).map(String);

/** What a write's result is sent, and stored, as. */
export async function toResponse(
  route: Route,
  call: Pick<CallOf, 'headers'>,
  { status = usualStatus(route), value, id, show, location, subjects }: AnyResult,
): Promise<WriteResponse> {
  if (value === undefined && !show) return { status, headers: {}, body: '' };
  const headers: WriteResponse['headers'] = { 'content-type': JSON_TYPE };
  if (location) headers.location = location;
  // An id alone says nothing of anyone.
  if (show && !wantsRepresentation(call)) return { status: 201, headers, body: `{"id":${id}}` };
  const body = JSON.stringify(show ? await show() : value);
  if (show || (route.hasEtag && status === 200)) headers.etag = entityTag(body);
  return { status: show ? 201 : status, headers, body, subjects: toScopes(subjects) };
}

/** A refusal as RFC 9457 has it, with English for whoever reads it raw. */
export function refusalResponse({ subjects, ...refused }: Refusal): WriteResponse {
  const { code, reason, rule, storage } = refused;
  const [status, title] = [ERROR_STATUS[code], english().t(code, { ns: 'errors' })];
  const detail = (reason ?? rule ?? storage) ? inEnglish(refused) : title;
  return {
    status,
    headers: { 'content-type': 'application/problem+json' },
    body: JSON.stringify({ type: `urn:lendonce:${code}`, title, status, detail, ...refused }),
    subjects: toScopes(subjects),
  };
}
