/** What one kind of list can hold, and how its columns are headed. */
export interface Vocabulary<Field extends string = string> {
  /** The headings of each field, the most trusted first. */
  headings: Record<Field, string[]>;
  /** Fields that are read from every column with one of their headings, not only the best. */
  pooled: Field[];
  /** Fields that name things by number, where a program's `12.0` means `12`. */
  numbered: Field[];
  /** A list needs one field out of each of these groups. */
  required: Field[][];
  /** The columns of a known export that has no header, if the row looks like one of its. */
  headerless?(cells: string[]): (Field | null)[] | undefined;
}

const keyOf = (heading: string) =>
  heading
    .slice(0, 100)
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll('#', 'no')
    .replace(/[^\p{L}\p{N}]/gu, '');

export function headingReader<Field extends string>({ headings, pooled }: Vocabulary<Field>) {
  const known = new Map<string, { field: Field; rank: number }>();
  for (const field of Object.keys(headings) as Field[]) {
    for (const [rank, heading] of headings[field].entries()) {
      known.set(keyOf(heading), { field, rank });
    }
  }
  // `Title (required)`, `서명(Title)` and `items.barcode` are known by a part.
  const lookUp = (heading: string) => {
    const parts = heading.slice(0, 100).split(/[([]|(?<=^[a-z]+)\.(?=[a-z])/, 2);
    return [heading, ...parts].map((part) => known.get(keyOf(part))).find(Boolean);
  };

  return {
    /** The field of each column, or null where the heading is unknown or another column is better. */
    recognise(cells: string[]) {
      const matches = cells.map(lookUp);
      const best = new Map<Field, { rank: number; index: number }>();
      for (const [index, match] of matches.entries()) {
        if (match && match.rank < (best.get(match.field)?.rank ?? Infinity))
          best.set(match.field, { rank: match.rank, index });
      }
      return matches.map((match, index) =>
        match && (pooled.includes(match.field) || best.get(match.field)?.index === index)
          ? match.field
          : null,
      );
    },
    rank: (heading: string) => lookUp(heading)?.rank ?? Number.MAX_SAFE_INTEGER,
  };
}

export const missingFields = <Field extends string>(
  { required }: Vocabulary<Field>,
  columns: (Field | null)[],
) => required.find((group) => !group.some((field) => columns.includes(field)));
