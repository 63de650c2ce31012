import { tidy } from '../../files/tables/cells.ts';
import {
  type Field,
  firstField,
  type MarcRecord,
  subfield,
  subfields,
  valuesOf,
} from '../../marc/record.ts';
import { type Copy, isSet, stateNamed } from '../title.ts';

const text = (field: Field | undefined, codes: string) => tidy(subfield(field, codes)) || null;
const joined = (parts: (string | null | undefined)[]) => tidy(parts.join(' ')) || null;

/** Koha's flags, by subfield. */
export const KOHA_STATES = { withdrawn: '0', lost: '1', damaged: '4' } as const;

const koha = (field: Field): Copy[] => [
  {
    barcode: text(field, 'p'),
    callNumber: joined([subfield(field, 'o'), subfield(field, 'h')]),
    type: text(field, 'y'),
    location: text(field, 'c'),
    state:
      (['withdrawn', 'lost', 'damaged'] as const).find((state) =>
        isSet(subfield(field, KOHA_STATES[state])),
      ) ?? 'circulating',
  },
];

const symphony = (field: Field): Copy[] => [
  {
    barcode: text(field, 'i'),
    callNumber: joined(valuesOf(field, 'av')),
    type: text(field, 't'),
    location: text(field, 'l'),
    state: stateNamed(subfield(field, 'kl')),
  },
];

const standard = (field: Field): Copy[] => [
  {
    barcode: text(field, 'p'),
    callNumber: joined(valuesOf(field, 'khijm')),
    type: null,
    location: text(field, 'cb'),
    state: 'circulating',
  },
];

/** Each `$l` starts a copy. OCLC uses this tag too, for library symbols in `$a`: those give none. */
function kormarc(field: Field, record: MarcRecord): Copy[] {
  const copies: Map<string, string>[] = [];
  const shared = new Map<string, string>();
  for (const [code, value] of subfields(field)) {
    if (code === 'l') copies.push(new Map());
    (copies.at(-1) ?? shared).set(code, tidy(value));
    if (code === 'f') shared.set(code, tidy(value));
  }
  if (shared.has('a')) return [];
  const classMark = valuesOf(firstField(record.fields, '090'), 'ab');
  return copies.map((copy) => ({
    ...plainCopy(record),
    barcode: copy.get('l') || null,
    callNumber: joined([
      copy.get('f') ?? shared.get('f'),
      ...classMark,
      copy.get('v'),
      copy.get('c') && `c.${copy.get('c')}`,
    ]),
  }));
}

const READERS = new Map<string, (field: Field, record: MarcRecord) => Copy[]>([
  ['952', koha],
  ['949', symphony],
  ['852', standard],
  ['049', kormarc],
]);

export const COPY_TAGS = [...READERS.keys()];

export const copiesInField = (field: Field, record: MarcRecord) =>
  READERS.get(field.tag)?.(field, record) ?? [];

/** The one book of a record that says nothing of copies. */
export function plainCopy({ fields }: MarcRecord): Copy {
  const under = (tag: string) => joined(valuesOf(firstField(fields, tag), 'ab'));
  const callNumber = ['099', '092', '090', '082', '056', '050'].map(under).find(Boolean) ?? null;
  return { barcode: null, callNumber, type: null, location: null, state: 'circulating' };
}

/**
 * The copies under one tag only, since a record that has moved between systems lists them under
 * several. A tag with barcodes wins; 949 and 952 without any are often other local notes.
 */
export function listedCopies(record: MarcRecord): Copy[] {
  const under = (wanted: string) =>
    record.fields.flatMap((field) => (field.tag === wanted ? copiesInField(field, record) : []));
  for (const tag of COPY_TAGS) {
    const copies = under(tag);
    if (copies.some(({ barcode }) => barcode)) return copies;
  }
  const typed = under('952').filter(({ type }) => type);
  return typed.length > 0 ? typed : under('852');
}
