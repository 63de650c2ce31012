import type { WriteResponse } from '@lendonce/idempotency';
import { type Static, type TObject, Type } from '@sinclair/typebox';
import { applyPatch, type Operation } from 'rfc6902';
import type { Db } from '../db/db.ts';
import type { Api } from './api.ts';
import type { ErrorCode } from './codes/index.ts';
import { invalid, Problem } from './problem.ts';
import { entityTag } from './responses.ts';
import type { Actor, CallOf, SignedInAccess } from './route.ts';
import { OneOf } from './schemas.ts';
import { validate } from './validation.ts';

const Pointer = Type.String({ pattern: '^(/.*)?$', maxLength: 200 });
const JsonPatch = Type.Array(
  Type.Object({
    op: OneOf(['add', 'remove', 'replace', 'move', 'copy', 'test']),
    path: Pointer,
    from: Type.Optional(Pointer),
    value: Type.Optional(Type.Unknown()),
  }),
  { maxItems: 1000, description: 'A JSON Patch (RFC 6902)' },
);
const Patch = Type.Union([JsonPatch, Type.Object({}, { description: 'A merge patch (RFC 7396)' })]);

/** Each `copy` can double the document. */
const MAX_PATCHED_BYTES = 1024 * 1024;

type EditCall<Params extends TObject> = CallOf<Actor, Static<Params>>;

interface Editable<
  Params extends TObject,
  Shown extends TObject,
  Fields extends TObject,
  Prepared,
> {
  url: `/${string}`;
  /** As in "Replace a book". */
  noun: string;
  access: SignedInAccess;
  params?: Params;
  shown: Shown;
  /** What may be written. The other fields of `shown` are ignored. */
  fields: Fields;
  refusals?: readonly ErrorCode[];
  /** Slow work before the transaction. The body is the whole resource or a patch, as it was sent. */
  prepare?(call: CallOf): Promise<Prepared>;
  /** Locks the resource and returns it as `GET` would. */
  lock(tx: Db, call: EditCall<Params>): Promise<Static<Shown>>;
  save(
    tx: Db,
    edit: { before: Static<Shown>; fields: Static<Fields>; prepared: Prepared },
    call: EditCall<Params>,
  ): Promise<WriteResponse>;
}

/** Declares `PUT` and `PATCH` for a resource, both under `If-Match`. */
export function editable<
  Params extends TObject,
  Shown extends TObject,
  Fields extends TObject,
  Prepared = undefined,
>(api: Api, target: Editable<Params, Shown, Fields, Prepared>) {
  const { url, noun, access, params, shown, fields, prepare } = target;
  const refusals = ['PRECONDITION_FAILED' as const, ...(target.refusals ?? [])];
  const common = { access, params, responses: { 200: shown }, refusals };
  const knownFields = new Set(Object.keys({ ...shown.properties, ...fields.properties }));

  const edit =
    (apply: (before: object, body: unknown) => unknown) =>
    async (tx: Db, call: CallOf, prepared: Prepared) => {
      const before = await target.lock(tx, call as EditCall<Params>);
      assertUnchanged(call, before);
      const edited = validate(fields, apply(before, call.body));
      return target.save(tx, { before, fields: edited, prepared }, call as EditCall<Params>);
    };

  api.write(
    { ...common, route: `PUT ${url}`, summary: `Replace ${noun}`, body: fields },
    edit((_before, body) => body),
    prepare,
  );
  api.write(
    { ...common, route: `PATCH ${url}`, summary: `Change ${noun}`, body: Patch },
    edit((before, body) => {
      const patched = Array.isArray(body) ? applyJsonPatch(before, body) : merge(before, body);
      const unknown = Object.keys(patched ?? {}).find((name) => !knownFields.has(name));
      if (unknown !== undefined) throw invalid(unknown, 'is not a known field');
      return patched;
    }),
    prepare,
  );
}

/** The value that the body of a `PUT` or `PATCH` spells out for a field, whatever the resource holds. */
export function valueGiven(body: unknown, field: string): unknown {
  if (!Array.isArray(body)) return isRecord(body) ? body[field] : undefined;
  const last = body.findLast(({ path }) => path === '' || path === `/${field}`);
  return last?.path === '' ? last.value?.[field] : last?.value;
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

function applyJsonPatch(before: object, operations: Operation[]): unknown {
  // Held under a name, so that the patch can replace the whole document too.
  const holder = { root: structuredClone(before) };
  for (const [index, operation] of operations.entries()) {
    const needed =
      { remove: 'path', move: 'from', copy: 'from' }[operation.op as string] ?? 'value';
    if (!(needed in operation)) throw invalid(`${index}.${needed}`, 'is required');
    const from = 'from' in operation && { from: `/root${operation.from}` };
    const [failure] = applyPatch(holder, [
      { ...operation, ...from, path: `/root${operation.path}` },
    ]);
    if (failure) {
      const detail = `Operation ${index} (${operation.op} ${operation.path}) does not apply.`;
      throw new Problem('PATCH_FAILED', { detail });
    }
    if (from && JSON.stringify(holder).length > MAX_PATCHED_BYTES)
      throw new Problem('BODY_TOO_LARGE');
  }
  return holder.root;
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** RFC 7396, but a resource's own fields are never absent, so there null stays null. */
function merge(target: unknown, patch: unknown, isTopLevel = true): unknown {
  if (!isRecord(patch)) return patch;
  const merged = isRecord(target) ? { ...target } : {};
  for (const [name, value] of Object.entries(patch)) {
    if (value === null && !isTopLevel) delete merged[name];
    else merged[name] = merge(merged[name], value, false);
  }
  return merged;
}
