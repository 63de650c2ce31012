import { LANGUAGES } from '../../../shared/languages.ts';
import type { Messages } from '../../../shared/messages.d.ts';
import { translator } from '../../i18n/translator.ts';

type Groups = Messages['import-words'];

/**
 * Each language lists its words between commas, the most trusted first. Those after a semicolon
 * come behind the earlier words of every language.
 */
export function mergeWords(lists: string[]) {
  const tiers = lists.flatMap((list) => list.split(';').map((words, rank) => ({ words, rank })));
  const merged = tiers.sort((a, b) => a.rank - b.rank).flatMap(({ words }) => words.split(','));
  return merged.map((word) => word.trim()).filter(Boolean);
}

/** The words that files use for some things, in all languages: a file does not say which it is in. */
export function wordsFor<Group extends keyof Groups>(group: Group) {
  const groups: Partial<Record<string, string>>[] = LANGUAGES.map(
    (tag) => translator(tag).getResource(tag, 'import-words', group) ?? {},
  );
  const names = new Set(groups.flatMap(Object.keys));
  const merged = [...names].map((name) => [name, mergeWords(groups.map((own) => own[name] ?? ''))]);
  return Object.fromEntries(merged) as Record<keyof Groups[Group], string[]>;
}

/** A pattern for any of the words, whose spaces may be left out. It never matches an empty list. */
export function anyOf(words: string[]) {
  const patterns = words.map((word) =>
    word.replace(/[$(-+.?[-^{-}]/g, '\\$&').replaceAll(' ', ' ?'),
  );
  return `(?:${patterns.join('|') || '(?!)'})`;
}

/** Text that begins with one of the words. In a script without case, an ending may follow it. */
export const startingWith = (words: string[]) =>
  new RegExp(`^${anyOf(words)}(?!(?<=\\p{Cased})[\\p{Cased}\\d_])`, 'iu');
