import type { TSchema } from '@sinclair/typebox';
import type { ErrorCode } from '../errors/codes.ts';
import type { Access } from './access.ts';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** The one description of a route, from which come its guard, validation, types and OpenAPI entry. */
export interface Route {
  access: Access;
  summary: string;
  /** Left out where the path has only `:id`, which is always an id. */
  params?: TSchema;
  query?: TSchema;
  body?: TSchema;
  /** The body is a file of at most this size, handed over as bytes whatever its content type. */
  uploadBytes?: number;
  /** The upload is too large for memory: the handler reads the raw request, and counts it. */
  isStreamed?: true;
  /** By status: a JSON schema, the content types of a download, or null for no body. */
  responses: Record<number, TSchema | readonly string[] | null>;
  /** What a 201 holds in place of the id, under `Prefer: return=representation`. */
  creates?: TSchema;
  /** The write answers with a resource that has an address of its own, and so with its `ETag`. */
  hasEtag?: true;
  /** The business refusals that callers should expect. */
  refusals?: readonly ErrorCode[];
}

/** Routes by name, such as `POST /loans/:id/return`. */
export const defineRoutes = <const Routes extends Record<`${Method} /${string}`, Route>>(
  routes: Routes,
) => routes;
