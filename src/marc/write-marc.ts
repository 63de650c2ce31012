import assert from 'node:assert';
import {
  dataField,
  FIELD_END,
  type Field,
  isControlField,
  type MarcRecord,
  RECORD_END,
  type Subfield,
  subfields,
} from './record.ts';

/** The most that the four and five digits of ISO 2709 can state. */
const MAX_FIELD_BYTES = 9_999;
export const MAX_FIELDS_BYTES = 99_999 - 26;

const digits = (value: number, width: number) => String(value).padStart(width, '0');
export const bytesTakenBy = ({ data }: Field) => Buffer.byteLength(data) + 13;

/** Each is short enough for a field, at four bytes a character. */
export const shortPieces = (text: string) => text.match(/.{1,2000}/gsu) ?? [];

/** Leaves room for a field's indicators, codes and linkage. */
const fitsField = (text: string) => Buffer.byteLength(text) < MAX_FIELD_BYTES - 20;

/** The text, or its beginning where no field could hold it all. */
export const withinField = (text: string) =>
  fitsField(text) ? text : (shortPieces(text)[0] ?? '');

/** A field that is too long keeps the subfields that fit. Each of the rest goes on in further fields. */
export function inPieces(field: Field): Field[] {
  if (Buffer.byteLength(field.data) < MAX_FIELD_BYTES) return [field];
  if (isControlField(field)) return shortPieces(field.data).map((data) => ({ ...field, data }));
  const fieldOf = (parts: Subfield[]) => dataField(field.tag, field.data.slice(0, 2), parts);
  // The shortest first, so that a long note cannot part a barcode from its call number.
  const all = subfields(field);
  const kept = new Set<Subfield>();
  let bytes = Buffer.byteLength(fieldOf([]).data);
  for (const part of all.toSorted((a, b) => a[1].length - b[1].length)) {
    bytes += Buffer.byteLength(part.join('')) + 1;
    if (bytes < MAX_FIELD_BYTES) kept.add(part);
  }
  const further = all
    .filter((part) => !kept.has(part))
    .flatMap(([code, value]) => shortPieces(value).map((text) => fieldOf([[code, text]])));
  return kept.size > 0 ? [fieldOf(all.filter((part) => kept.has(part))), ...further] : further;
}

/** One record in UTF-8. It must be within the limits above. */
export function toIso2709({ leader, fields }: MarcRecord) {
  let directory = '';
  let body = '';
  let offset = 0;
  for (const { tag, data } of fields) {
    const length = Buffer.byteLength(data) + 1;
    assert(length <= MAX_FIELD_BYTES, 'A field fits the directory.');
    directory += tag + digits(length, 4) + digits(offset, 5);
    body += data + FIELD_END;
    offset += length;
  }
  assert(directory.length + offset <= MAX_FIELDS_BYTES, 'A record fits its leader.');
  const base = 24 + directory.length + 1;
  const head =
    digits(base + offset + 1, 5) + leader.slice(5, 12) + digits(base, 5) + leader.slice(17);
  return head + directory + FIELD_END + body + RECORD_END;
}

const escaped = (text: string) =>
  text
    .replace(/[^\t\n\r -\ufffd]/g, ' ')
    .replace(/[&<>"\t\n\r]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function fieldXml(field: Field) {
  const { tag, data } = field;
  if (isControlField(field))
    return `  <controlfield tag="${tag}">${escaped(data)}</controlfield>\n`;
  const [ind1, ind2] = [0, 1].map((index) => escaped(data.charAt(index)));
  const parts = subfields(field).map(
    ([code, value]) => `    <subfield code="${escaped(code)}">${escaped(value)}</subfield>\n`,
  );
  return `  <datafield tag="${tag}" ind1="${ind1}" ind2="${ind2}">\n${parts.join('')}  </datafield>\n`;
}

export const MARCXML_START =
  '<?xml version="1.0" encoding="UTF-8"?>\n<collection xmlns="http://www.loc.gov/MARC21/slim">\n';
export const MARCXML_END = '</collection>\n';

export const toMarcXml = ({ leader, fields }: MarcRecord) =>
  `<record>\n  <leader>${escaped(leader)}</leader>\n${fields.map(fieldXml).join('')}</record>\n`;
