import { isDeepStrictEqual } from 'node:util';
import { applyPatch, type Operation, Pointer } from 'rfc6902';
import { invalid, problem } from '../errors/problem.ts';
import { LARGEST_BODY } from './body-limits.ts';
import { MAX_DEPTH, tooDeep } from './parsed-size.ts';

/** What a value weighs beside its text, so that many empty ones count too. */
const VALUE_BYTES = 32;
/** Names that would lead out of the document, into JavaScript's own objects. */
const INHERITED = /\/(__proto__|constructor|prototype)(\/|$)/;

const isContainer = (value: unknown) => typeof value === 'object' && value !== null;

/** Roughly the memory that a value takes. Refuses one that would lie too deep. */
function weigh(value: unknown, depth: number): number {
  if (!isContainer(value)) return VALUE_BYTES + (typeof value === 'string' ? value.length : 0);
  if (depth >= MAX_DEPTH) throw tooDeep();
  return Object.entries(value).reduce(
    (bytes, [name, member]) => bytes + name.length + weigh(member, depth + 1),
    VALUE_BYTES,
  );
}

/** The document is held under a name, so that a patch can replace the whole of it too. */
type Holder = { root: unknown };
const held = (path: string) => `/root${path}`;
const find = (holder: Holder, path: string) => Pointer.fromJSON(held(path)).evaluate(holder);

/** Whether the operation applied. */
function apply(holder: Holder, operation: Operation): boolean {
  const { path } = operation;
  const from = 'from' in operation ? operation.from : path;
  const target = find(holder, path);
  if (INHERITED.test(path) || INHERITED.test(from) || !isContainer(target.parent)) return false;
  if (!isContainer(find(holder, from).parent)) return false;
  // The library compares by working out a difference, which for two lists takes quadratic time.
  if (operation.op === 'test') return isDeepStrictEqual(target.value, operation.value);
  if (operation.op === 'move' && path.startsWith(`${from}/`)) return false;
  const rooted = { ...operation, from: held(from), path: held(path) };
  const [failure] = applyPatch(holder, [rooted]);
  return !failure;
}

/** RFC 6902, in time and memory that the patch's own size bounds. */
export function applyJsonPatch(before: object, operations: Operation[]): unknown {
  const holder: Holder = { root: structuredClone(before) };
  let carriedBytes = 0;
  for (const [index, operation] of operations.entries()) {
    const { op, path } = operation;
    const needed = { remove: 'path', move: 'from', copy: 'from' }[op as string] ?? 'value';
    if (!(needed in operation)) throw invalid(`${index}.${needed}`, 'required');
    const depth = path.split('/').length - 1;
    if (op === 'add' || op === 'replace') weigh(operation.value, depth);
    // Each `copy` can double the document, and each `move` can deepen it.
    if (op === 'copy' || op === 'move') {
      carriedBytes += weigh(find(holder, operation.from).value, depth);
      if (carriedBytes > LARGEST_BODY.bytes) throw problem('BODY_TOO_LARGE', 'patch', { index });
    }
    if (!apply(holder, operation)) throw problem('PATCH_FAILED', 'operation', { index, op, path });
  }
  return holder.root;
}
