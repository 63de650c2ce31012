import { problem } from '../../errors/problem.ts';
import { readCell } from './cells.ts';
import type { Vocabulary } from './headings.ts';

/** The field of each column, where what the user chose replaces the guess. */
export function corrected<Field extends string>(
  guess: (Field | null)[],
  headings: string[],
  vocabulary: Vocabulary<Field>,
  corrections: Record<string, string | null>,
) {
  const isField = (name: string): name is Field => Object.hasOwn(vocabulary.headings, name);
  const chosen = new Map<number, Field | null>();
  for (const [column, field] of Object.entries(corrections)) {
    const index = /^\d+$/.test(column)
      ? Number(column) - 1
      : headings.findIndex((heading) => heading.toLowerCase() === readCell(column).toLowerCase());
    if (headings[index] === undefined) throw problem('COLUMNS_UNKNOWN', 'column', { column });
    if (field !== null && !isField(field)) {
      const choices = Object.keys(vocabulary.headings).join(', ');
      throw problem('COLUMNS_UNKNOWN', 'field', { name: field, choices });
    }
    chosen.set(index, field);
  }
  const taken = new Set(chosen.values());
  return headings.map((_, index) => {
    const guessed = guess[index] ?? null;
    return chosen.has(index) ? (chosen.get(index) ?? null) : taken.has(guessed) ? null : guessed;
  });
}
