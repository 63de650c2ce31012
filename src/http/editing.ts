import type { TObject } from '@sinclair/typebox';
import type { Actor } from '../../shared/api/access.ts';
import { ROUTES } from '../../shared/api/routes.ts';
import type { BodyOf, ParamsOf, ResponseOf, RouteName } from '../../shared/api/types.ts';
import type { Db } from '../db/db.ts';
import { invalid, Problem } from '../errors/problem.ts';
import type { Api, WriteName } from './api.ts';
import type { CallOf } from './call.ts';
import { patched, patchedFields } from './patch.ts';
import { entityTag } from './responses.ts';
import type { AuditEvent, Subjects } from './result.ts';
import { validate } from './validation.ts';

const MAX_FIELDS_AUDITED = 30;

type UrlOf<Name> = Name extends `PATCH ${infer Url}` ? Url : never;

export type EditableUrl = UrlOf<RouteName>;
export type Shown<Url extends EditableUrl> = ResponseOf<`PUT ${Url}` & RouteName>;
export type Fields<Url extends EditableUrl> = BodyOf<`PUT ${Url}` & RouteName>;

type EditCall<Url extends EditableUrl> = CallOf<Actor, ParamsOf<`PUT ${Url}` & RouteName>>;

interface Editor<Url extends EditableUrl, Prepared> {
  /** Slow work before the transaction. The body is the whole resource or a patch, as it was sent. */
  prepare?(call: CallOf): Promise<Prepared>;
  /** Locks the resource and returns it as `GET` would. */
  lock(tx: Db, call: EditCall<Url>): Promise<Shown<Url>>;
  save(
    tx: Db,
    edit: { before: Shown<Url>; fields: Fields<Url>; prepared: Prepared },
    call: EditCall<Url>,
  ): Promise<{ value: Shown<Url>; subjects: Subjects; event?: AuditEvent }>;
}

/** Serves `PUT` and `PATCH` of a resource, both under `If-Match`. */
export function editable<Url extends EditableUrl, Prepared = undefined>(
  api: Api,
  url: Url,
  editor: Editor<Url, Prepared>,
) {
  const { body: schema, responses } = ROUTES[`PUT ${url as EditableUrl}`];
  const known = new Set(Object.keys({ ...responses[200].properties, ...schema.properties }));

  function patch(before: object, body: unknown) {
    const after = patched(before, body);
    const unknown = Object.keys(after ?? {}).find((name) => !known.has(name));
    if (unknown !== undefined) throw invalid(unknown, 'unknownField');
    return after;
  }

  for (const method of ['PUT', 'PATCH'] as const) {
    const edit = async (tx: Db, call: CallOf, prepared: Prepared) => {
      const before = await editor.lock(tx, call as EditCall<Url>);
      assertUnchanged(call, before as object);
      const after = method === 'PUT' ? call.body : patch(before as object, call.body);
      const fields = validate(schema as TObject, after) as Fields<Url>;
      const saved = await editor.save(tx, { before, fields, prepared }, call as EditCall<Url>);
      if (method === 'PUT') return saved;
      const details = { fields: patchedFields(call.body).slice(0, MAX_FIELDS_AUDITED) };
      return { ...saved, event: { ...saved.event, details } };
    };
    // `Editor` has checked the types, for the one resource that this serves.
    api.write(`${method} ${url}` as WriteName, edit as never, editor.prepare as never);
  }
}

/** Refuses a write that was based on another version than the present one. */
export function assertUnchanged({ headers }: Pick<CallOf, 'headers'>, present: object): void {
  const expected = headers['if-match'];
  if (expected === undefined || expected === '*') return;
  // Proxies that compress mark the tag as weak, so it is sought within the header.
  if (!expected.includes(entityTag(JSON.stringify(present)))) {
    throw new Problem('PRECONDITION_FAILED');
  }
}
