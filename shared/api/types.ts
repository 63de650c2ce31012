import type { Static, TSchema } from '@sinclair/typebox';
import type { ROUTES } from './routes.ts';

export type Routes = typeof ROUTES;
export type RouteName = keyof Routes;

/** The JSON that a schema describes. A response without a body, or with a file, has none. */
type Json<Schema> = Schema extends TSchema ? Static<Schema> : undefined;

type Part<Name extends RouteName, Key extends string> = Name extends unknown
  ? Routes[Name] extends Record<Key, infer Schema>
    ? Json<Schema>
    : undefined
  : never;

export type ParamsOf<Name extends RouteName> = Name extends `${string}/:id${string}`
  ? { id: number } & (Part<Name, 'params'> extends undefined ? unknown : Part<Name, 'params'>)
  : Part<Name, 'params'>;
export type QueryOf<Name extends RouteName> = Part<Name, 'query'>;
export type BodyOf<Name extends RouteName> = Part<Name, 'body'>;

/** What a creation answers with under `Prefer: return=representation`. */
export type CreatedBy<Name extends RouteName> = Part<Name, 'creates'>;

export type StatusOf<Name extends RouteName> = Name extends unknown
  ? keyof Routes[Name]['responses']
  : never;

/** A successful answer's JSON: under one status, or under any. */
export type ResponseOf<Name extends RouteName, Status = StatusOf<Name>> = Name extends unknown
  ? Json<Routes[Name]['responses'][Status & keyof Routes[Name]['responses']]>
  : never;

/** The routes whose declaration has this shape. */
export type RoutesWith<Shape> = {
  [Name in RouteName]: Routes[Name] extends Shape ? Name : never;
}[RouteName];
