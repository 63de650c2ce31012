import type { IncomingHttpHeaders } from 'node:http';
import type { Actor } from '../../shared/api/access.ts';
import type { Route } from '../../shared/api/route.ts';
import type { BodyOf, ParamsOf, QueryOf, RouteName, Routes } from '../../shared/api/types.ts';
import type { BodySize } from './body-limits.ts';

/** A request that has passed its route's guard and schemas. */
export interface CallOf<Who = Actor, Params = unknown, Query = unknown, Body = unknown> {
  actor: Who;
  params: Params;
  query: Query;
  body: Body;
  headers: IncomingHttpHeaders;
  now: Date;
}

export type Call<Name extends RouteName> = CallOf<
  'anyone' extends Routes[Name]['access'] ? Actor | undefined : Actor,
  ParamsOf<Name>,
  QueryOf<Name>,
  Routes[Name] extends { uploadBytes: number } ? Buffer : BodyOf<Name>
>;

/** The address that was called: a route's, with its parameters filled in. */
export const pathOf = (name: RouteName, { params }: { params: unknown }) =>
  name.replace(/^\w+ /, '').replace(/:(\w+)/g, (_match, param) => String(Object(params)[param]));

export interface ServedRoute extends Route {
  name: RouteName;
  isKeyed: boolean;
  bodyLimits: BodySize;
}

declare module 'fastify' {
  interface FastifyRequest {
    actor: Actor | undefined;
  }
  interface FastifyContextConfig {
    route?: ServedRoute;
  }
}
