import {
  dataField,
  type Field,
  isControlField,
  type MarcRecord,
  subfields,
  unpackRecords,
} from '../../marc/record.ts';
import {
  bytesTakenBy,
  MAX_FIELD_BYTES,
  MAX_FIELDS_BYTES,
  shortPieces,
} from '../../marc/write-marc.ts';
import type { Copy, Details } from '../title.ts';
import { describing, recordFor } from './describe.ts';
import { standardDetails } from './details.ts';
import { copyField, withCopies } from './holdings.ts';
import { localFields } from './local-field.ts';

export interface HeldTitle {
  id: number;
  details: Details;
  marc: string | null;
  createdAt: string;
  books: (Copy & { barcode: string })[];
}

const NOTHING = standardDetails({ leader: '', fields: [] });
/** For local fields that only say that a detail is empty. */
const LOCAL_SLACK_BYTES = 500;

function finished(record: MarcRecord, copies: Field[], { details }: HeldTitle): MarcRecord {
  const local = localFields(details, standardDetails(record), copies.length > 0);
  return { ...record, fields: [...record.fields, ...copies, ...local] };
}

/** The records that a title came in, or a new one, brought up to date and not yet finished. */
function drafts(title: HeldTitle) {
  const records = title.marc
    ? unpackRecords(title.marc).map((record) => describing(record, title.details))
    : [recordFor(title.details, `${title.id}`, title.createdAt)];
  const unlisted = new Map(title.books.map((book) => [book.barcode.toUpperCase(), book]));
  const held = new Set(unlisted.keys());
  const all = records.map((record) => {
    const { fields, copies } = withCopies(record, unlisted, held);
    return { record: { ...record, fields }, copies };
  });
  for (const book of unlisted.values()) all[0]?.copies.push(copyField(book, all[0].record));
  return all;
}

export const recordsOf = (title: HeldTitle) =>
  drafts(title).map(({ record, copies }) => finished(record, copies, title));

/** A field that ISO 2709 cannot hold goes on in further fields under its tag. */
function inPieces(field: Field): Field[] {
  if (Buffer.byteLength(field.data) < MAX_FIELD_BYTES) return [field];
  if (isControlField(field)) return shortPieces(field.data).map((data) => ({ ...field, data }));
  return subfields(field).flatMap(([code, value]) =>
    shortPieces(value).map((text) => dataField(field.tag, field.data.slice(0, 2), [[code, text]])),
  );
}

const bytesOf = (fields: Field[]) => fields.reduce((sum, field) => sum + bytesTakenBy(field), 0);

/** Spreads fields over as many records as they need. Each further one begins with the title. */
function spread(record: MarcRecord, copies: Field[], title: HeldTitle) {
  const { id, details, createdAt } = title;
  const room = MAX_FIELDS_BYTES - bytesOf(localFields(details, NOTHING, false)) - LOCAL_SLACK_BYTES;
  const heading = (named: Details) => recordFor(named, `${id}`, createdAt).fields.flatMap(inPieces);
  const full = heading(details);
  const start = bytesOf(full) < room / 2 ? full : heading({ ...NOTHING, title: details.title });
  const isCopy = new Set(copies);
  const parts: Field[][] = [[]];
  let bytes = 0;
  for (const field of [...record.fields, ...copies]) {
    if (bytes + bytesTakenBy(field) > room) {
      parts.push([...start]);
      bytes = bytesOf(start);
    }
    parts.at(-1)?.push(field);
    bytes += bytesTakenBy(field);
  }
  return parts.map((part) => {
    const fields = part.filter((field) => !isCopy.has(field));
    const own = part.filter((field) => isCopy.has(field));
    return finished({ ...record, fields }, own, title);
  });
}

/** `recordsOf` for ISO 2709, where a title with a great many copies needs several records. */
export const boundedRecordsOf = (title: HeldTitle) =>
  drafts(title).flatMap((draft) => {
    const record = { ...draft.record, fields: draft.record.fields.flatMap(inPieces) };
    const copies = draft.copies.flatMap(inPieces);
    const whole = finished(record, copies, title);
    return bytesOf(whole.fields) <= MAX_FIELDS_BYTES ? [whole] : spread(record, copies, title);
  });
