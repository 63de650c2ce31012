import { applyJsonPatch } from './json-patch.ts';

/** A document after a JSON Patch, which is an array, or a merge patch. */
export const patched = (before: object, patch: unknown) =>
  Array.isArray(patch) ? applyJsonPatch(before, patch) : merge(before, patch);

/** The top-level fields that a patch writes. */
export function patchedFields(patch: unknown): string[] {
  const names = Array.isArray(patch)
    ? patch.filter(({ op }) => op !== 'test').map(({ path }) => String(path).split('/')[1] ?? '')
    : Object.keys(patch ?? {});
  return [...new Set(names.filter(Boolean))];
}

/** The value that the body of a `PUT` or `PATCH` spells out for a field, whatever the resource holds. */
export function valueGiven(body: unknown, field: string): unknown {
  if (!Array.isArray(body)) return isRecord(body) ? body[field] : undefined;
  const last = body.findLast(({ path }) => path === '' || path === `/${field}`);
  return last?.path === '' ? last.value?.[field] : last?.value;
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
