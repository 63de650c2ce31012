import { fold } from '../search/words.ts';

/** Enough to tell names apart, and well within what an index entry may hold. */
const MAX_PART_LENGTH = 60;
/** Sorts before any letter, so that a shorter part comes first. */
const SEPARATOR = '\u0001';

/** Sorts by code point as people would sort: without case or accents, and 2 before 10. */
export function sortKey(text: string | number | null): string {
  const whole = fold(String(text ?? ''));
  const part =
    whole.length > MAX_PART_LENGTH ? [...whole].slice(0, MAX_PART_LENGTH).join('') : whole;
  return part.replace(
    /0*(\d+)/g,
    (_all, digits) => String(digits.length).padStart(2, '0') + digits,
  );
}

/** Of grade, group, number and name, or the first few of these. */
export const rollKey = (...parts: (string | number | null)[]) => parts.map(sortKey).join(SEPARATOR);

/** Leads a retired member's roll key, so that leavers come after every class. */
export const LEFT = '\u{10fffe}';

interface Group {
  grade: string | null;
  group: string | null;
}

export const inRollOrder = <Row extends Group>(rows: Row[]) =>
  rows
    .map((row) => ({ row, key: rollKey(row.grade, row.group) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ row }) => row);
