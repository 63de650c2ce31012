import type { Title } from '../../shared/api/titles.ts';
import { nameKey } from '../search/terms.ts';
import { compact, queryWords } from '../search/words.ts';

/** What Korean catalogues write after a name: "wrote", "translated", "drew" and the like. */
const ROLE_WORDS = /지음|옮김|엮음|그림|지은이|옮긴이|저자/g;

type Candidate = Pick<Title, 'id' | 'title' | 'volume' | 'author' | 'isbn'>;

/** What is compared of a title, worked out once. */
const traitsOf = (title: Candidate) => ({
  id: title.id,
  isbn: title.isbn,
  name: nameKey(title.title),
  volume: compact(title.volume ?? ''),
  authors: queryWords((title.author ?? '').replace(ROLE_WORDS, ' '))
    .map(({ word }) => word)
    .filter((word) => word.length > 1),
});

type Traits = ReturnType<typeof traitsOf>;

/** One may lack the subtitle, the author or the ISBN, but none of these may differ. */
export function areOneWork(a: Traits, b: Traits): boolean {
  if (a.isbn && b.isbn && a.isbn !== b.isbn) return false;
  if (!a.name.startsWith(b.name) && !b.name.startsWith(a.name)) return false;
  const fewest = Math.min(a.authors.length, b.authors.length);
  // More than half, so that a first name alone is not enough.
  return fewest === 0 || a.authors.filter((word) => b.authors.includes(word)).length > fewest / 2;
}

export const areOneVolume = (a: Traits, b: Traits) => a.volume === b.volume;

/** The ids of each group in which every title is like every other. */
export function groupAlike(candidates: Candidate[], areAlike: typeof areOneWork): number[][] {
  const groups: Traits[][] = [];
  for (const traits of candidates.map(traitsOf)) {
    const group = groups.find((others) => others.every((other) => areAlike(traits, other)));
    if (group) group.push(traits);
    else groups.push([traits]);
  }
  return groups.filter((group) => group.length > 1).map((group) => group.map(({ id }) => id));
}
