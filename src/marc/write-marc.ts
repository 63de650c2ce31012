import {
  FIELD_END,
  type Field,
  isControlField,
  type MarcRecord,
  RECORD_END,
  subfields,
} from './record.ts';

/** The most that the four and five digits of ISO 2709 can state. */
export const MAX_FIELD_BYTES = 9_999;
export const MAX_FIELDS_BYTES = 99_999 - 26;

const digits = (value: number, width: number) => String(value).padStart(width, '0');
export const bytesTakenBy = ({ data }: Field) => Buffer.byteLength(data) + 13;

/** Each is short enough for a field, at four bytes a character. */
export const shortPieces = (text: string) => text.match(/.{1,2000}/gsu) ?? [];

/** One record in UTF-8. It must be within the limits above. */
export function toIso2709({ leader, fields }: MarcRecord) {
  let directory = '';
  let body = '';
  let offset = 0;
  for (const { tag, data } of fields) {
    const length = Buffer.byteLength(data) + 1;
    directory += tag + digits(length, 4) + digits(offset, 5);
    body += data + FIELD_END;
    offset += length;
  }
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
