import type { CallOptions, Query } from '@lendonce/client';
import type { Method } from '../../../shared/api/route.ts';
import type { CreatedBy, ResponseOf } from '../../../shared/api/types.ts';
import type { BodyFor, Exact, NameAt, PathFor, QueryFor } from './route-types.ts';

/** A request that has not been sent yet. Only the functions below make one, from the API's routes. */
export interface Call<Result = unknown> extends CallOptions {
  method: Method;
  path: string;
  body?: unknown;
  headers?: Record<string, string>;
  /** Never set: it carries the type of the answer. */
  result?: Result;
}

/** Makes a creation answer with the whole resource, and not the id alone. */
export const WHOLE = { headers: { prefer: 'return=representation' } };

/** For sign-in and whatever hands out a secret, which the server does not replay. */
export const UNKEYED = { key: false } as const;

/** An argument that can be left out where the route needs nothing in it. */
type Needed<Wanted, Args extends unknown[]> = undefined extends Wanted
  ? Partial<Args>
  : Record<never, never> extends Wanted
    ? Partial<Args>
    : Args;

export function get<Path extends PathFor<'GET'>, const Given extends QueryFor<'GET', Path>>(
  path: Path,
  ...[query]: Needed<QueryFor<'GET', Path>, [query: Exact<Given, QueryFor<'GET', Path>>]>
): Call<ResponseOf<NameAt<'GET', Path>>> {
  return { method: 'GET', path, query: query as Query | undefined };
}

type WriteArgs<Verb extends Method, Path, Given> = Needed<
  BodyFor<Verb, Path>,
  [
    body: Exact<Given, BodyFor<Verb, Path>>,
    options?: Pick<Call, 'headers'> &
      Omit<CallOptions, 'query' | 'headers'> & { query?: QueryFor<Verb, Path> },
  ]
>;

const writer =
  <Verb extends Method>(method: Verb) =>
  <Path extends PathFor<Verb>, Given extends BodyFor<Verb, Path>>(
    path: Path,
    ...[body, options]: WriteArgs<Verb, Path, Given>
  ): Call<ResponseOf<NameAt<Verb, Path>>> => ({
    ...(options as Partial<Call<never>>),
    method,
    path,
    body,
  });

export const post = writer('POST');
export const put = writer('PUT');
export const patch = writer('PATCH');
export const remove = writer('DELETE');

/** A `POST` that is answered with what it made. */
export const create = <Path extends PathFor<'POST'>, Given extends BodyFor<'POST', Path>>(
  path: Path,
  body: Exact<Given, BodyFor<'POST', Path>>,
): Call<CreatedBy<NameAt<'POST', Path>>> => ({ ...WHOLE, method: 'POST', path, body });

export const withQuery = <Result>(call: Call<Result>, query: Query): Call<Result> => ({
  ...call,
  query: { ...call.query, ...query },
});

/** For a link to a download or a printout. Commas stay, since lists of ids must fit an address. */
export function addressOf({ path, query = {} }: Call) {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === null || value === undefined ? [] : [[name, String(value)]],
  );
  const search = String(new URLSearchParams(given)).replaceAll('%2C', ',');
  return search ? `${path}?${search}` : path;
}
