import type { Method } from '../../../shared/api/route.ts';
import type {
  BodyOf,
  ParamsOf,
  QueryOf,
  RouteName,
  RoutesWith,
} from '../../../shared/api/types.ts';

type Segment<Text, Params> = Text extends `:${infer Name}`
  ? `${Params[Name & keyof Params] & (string | number)}`
  : Text & string;

/** `/loans/:id/notes` as `/loans/${number}/notes`. */
type Filled<Url, Params> = Url extends `${infer First}/${infer Rest}`
  ? `${Segment<First, Params>}/${Filled<Rest, Params>}`
  : Segment<Url, Params>;

type Paths = {
  [Name in RouteName]: Name extends `${string} ${infer Url}` ? Filled<Url, ParamsOf<Name>> : never;
};

type NameFor<Verb extends Method> = Extract<RouteName, `${Verb} ${string}`>;

export type PathFor<Verb extends Method> = Paths[NameFor<Verb>];

/** The route that serves this path. */
export type NameAt<Verb extends Method, Path> = {
  [Name in NameFor<Verb>]: Path extends Paths[Name] ? Name : never;
}[NameFor<Verb>];

export type BodyFor<Verb extends Method, Path> =
  NameAt<Verb, Path> extends RoutesWith<{ uploadBytes: number }>
    ? Blob
    : BodyOf<NameAt<Verb, Path>>;

/** Text from the address bar, which only the server can judge. */
export type Unchecked = string & { readonly isUnchecked: true };

/** Null leaves a parameter out. */
type Sendable<Query> = { [Name in keyof Query]: Query[Name] | Unchecked | null };

export type QueryFor<Verb extends Method, Path> = Sendable<QueryOf<NameAt<Verb, Path>>>;

type KeyOfAny<Union> = Union extends unknown ? keyof Union : never;

/** Refuses unknown fields also where they come from a variable or a spread, which TypeScript lets by. */
export type Exact<Given, Wanted> = Given &
  (Given extends Blob ? unknown : { [Name in Exclude<keyof Given, KeyOfAny<Wanted>>]: never });
