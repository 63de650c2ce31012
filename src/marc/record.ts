export const SUBFIELD = '\x1f';
export const FIELD_END = '\x1e';
export const RECORD_END = '\x1d';

/** `data` is as ISO 2709 has it: a control field's value, or two indicators and the subfields. */
export interface Field {
  tag: string;
  data: string;
}

export interface MarcRecord {
  leader: string;
  fields: Field[];
}

/** A record's place in its file, counted from 1, and the record unless it is damaged. */
export interface NumberedRecord {
  number: number;
  record: MarcRecord | undefined;
}

export type Subfield = [code: string, value: string];

export const isControlField = ({ tag, data }: Field) =>
  tag.startsWith('00') || !data.includes(SUBFIELD);

export const firstField = (fields: Field[], ...tags: string[]) =>
  fields.find(({ tag }) => tags.includes(tag));

export function subfields({ data }: Field) {
  return data
    .split(SUBFIELD)
    .slice(1)
    .map((part): Subfield => [part.charAt(0), part.slice(1)]);
}

/** The first value under the first of `codes` that the field has. */
export function subfield(field: Field | undefined, codes: string) {
  if (!field) return '';
  for (const code of codes) {
    const start = field.data.indexOf(SUBFIELD + code);
    if (start < 0) continue;
    const end = field.data.indexOf(SUBFIELD, start + 1);
    return field.data.slice(start + 2, end < 0 ? undefined : end).trim();
  }
  return '';
}

/** The values under any of `codes`, in the field's order. */
export const valuesOf = (field: Field | undefined, codes: string) =>
  field
    ? subfields(field).flatMap(([code, value]) =>
        code && codes.includes(code) ? value.trim() : [],
      )
    : [];

export function dataField(tag: string, indicators: string, parts: Subfield[]): Field {
  return { tag, data: indicators + parts.map(([code, value]) => SUBFIELD + code + value).join('') };
}

/** The text in which a title keeps its records: ISO 2709 with tags in place of the directory. */
export const packRecord = ({ leader, fields }: MarcRecord) =>
  fields.reduce((text, { tag, data }) => text + FIELD_END + tag + data, leader) + RECORD_END;

/** XML 1.1 can spell a separator inside a value. What followed one has no tag, and is kept as a note. */
const unpackField = (text: string): Field =>
  /^\w{3}/.test(text)
    ? { tag: text.slice(0, 3), data: text.slice(3) }
    : dataField('500', '  ', [['a', text]]);

export function unpackRecords(packed: string): MarcRecord[] {
  return packed
    .split(RECORD_END)
    .slice(0, -1)
    .map((record) => {
      const [leader = '', ...fields] = record.split(FIELD_END);
      return {
        leader: neutralLeader(leader),
        fields: fields.map(unpackField),
      };
    });
}

/** Lengths and the character set belong to a file, not to the record; they are set on writing. */
export function neutralLeader(leader: string) {
  const padded = leader.replace(/[^ -~]/g, ' ').padEnd(24);
  return `00000${padded.slice(5, 9)}a2200000${padded.slice(17, 20)}4500`;
}
