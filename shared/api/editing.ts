import { type Static, type TObject, Type } from '@sinclair/typebox';
import type { ErrorCode } from '../errors/codes.ts';
import type { SignedInAccess } from './access.ts';
import { OneOf } from './schemas.ts';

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

/** A merge patch is checked against the fields only once it has been applied. */
const PatchOf = <Fields extends TObject>(_fields: Fields) =>
  Type.Unsafe<Static<typeof JsonPatch> | Partial<Static<Fields>>>(Patch);

interface Editable<Shown, Fields, Params> {
  /** As in "Replace a book". */
  noun: string;
  access: SignedInAccess;
  params?: Params;
  shown: Shown;
  /** What may be written. The other fields of `shown` are ignored. */
  fields: Fields;
  refusals?: readonly ErrorCode[];
}

/** An object's computed key would be typed as any string. */
const named = <const Name extends string, const Route>(name: Name, route: Route) =>
  ({ [name]: route }) as Record<Name, Route>;

/** `PUT` and `PATCH` of a resource, both under `If-Match`. */
export function editRoutes<
  Url extends `/${string}`,
  Shown extends TObject,
  Fields extends TObject,
  Params extends TObject | undefined = undefined,
>(url: Url, { noun, access, params, shown, fields, refusals }: Editable<Shown, Fields, Params>) {
  const common = {
    access,
    params: params as Params,
    responses: { 200: shown },
    hasEtag: true,
    refusals: ['PRECONDITION_FAILED', ...(refusals ?? [])],
  } as const;
  return {
    ...named(`PUT ${url}`, { ...common, summary: `Replace ${noun}`, body: fields }),
    ...named(`PATCH ${url}`, { ...common, summary: `Change ${noun}`, body: PatchOf(fields) }),
  };
}

/** `GET`, `PUT` and `PATCH` of a group of settings. */
export function settingsRoutes<
  Url extends `/${string}`,
  Shown extends TObject,
  Fields extends TObject,
>(url: Url, section: Editable<Shown, Fields, undefined>) {
  const { noun, access, shown } = section;
  return {
    ...named(`GET ${url}`, { access, summary: `Get ${noun}`, responses: { 200: shown } }),
    ...editRoutes(url, section),
  };
}
