import i18next from 'i18next';
import type { Messages } from '../../../shared/messages.d.ts';

type Singular<Key> = Key extends `${infer Name}_${'one' | 'other'}` ? Name : Key;

/** Every message and group of messages below a node, as `[key, English]`. */
type Entries<Tree, Prefix extends string> = {
  [Key in keyof Tree & string]:
    | [`${Prefix}${Singular<Key>}`, Tree[Key]]
    | (Tree[Key] extends string ? never : Entries<Tree[Key], `${Prefix}${Key}.`>);
}[keyof Tree & string];

type Entry = { [Name in keyof Messages]: Entries<Messages[Name], `${Name}:`> }[keyof Messages];
type Texts = { [One in Entry as One[1] extends string ? One[0] : never]: One[1] };
type Groups = { [One in Entry as One[1] extends string ? never : One[0]]: One[1] };

type Placeholder<Text> = Text extends `${string}{{${infer Inside}}}${infer Rest}`
  ? Inside | Placeholder<Rest>
  : never;

type Params<Inside extends string> = {
  [One in Inside as One extends `${infer Name},${string}`
    ? Name
    : One]: One extends `${string}, number` ? number : string | number;
};

export type MessageKey = keyof Texts;

/** The key of a message without parameters. */
export type PlainKey = {
  [Key in MessageKey]: [Placeholder<Texts[Key]>] extends [never] ? Key : never;
}[MessageKey];

/**
 * A message in the language on show. Call it while drawing, never when a module loads. It is typed
 * here because i18next's own types let a call leave out all of its parameters.
 */
export const t = i18next.t as unknown as <Key extends MessageKey>(
  key: Key,
  ...params: [Placeholder<Texts[Key]>] extends [never] ? [] : [Params<Placeholder<Texts[Key]>>]
) => string;

type Translated<Tree> = {
  [Key in keyof Tree]: Tree[Key] extends string ? string : Translated<Tree[Key]>;
};

/** A group of messages without parameters, such as the choices of a select. */
export function texts<Key extends keyof Groups>(key: Key): Translated<Groups[Key]> {
  const [namespace, path] = key.split(':') as [string, string];
  return i18next.getResource(i18next.language, namespace, path);
}

/** `Name: value`, as the language punctuates it. */
export const labelled = (label: string, value: string | number) =>
  t('common:labelled', { label, value });
