import { problem } from '../../errors/problem.ts';
import { MAX_JOINED_RECORD_BYTES, megabytes } from '../../files/limits.ts';
import type { Batch } from '../../files/source.ts';
import { type Field, type MarcRecord, type NumberedRecord, subfield } from '../../marc/record.ts';
import { bytesTakenBy, MAX_FIELDS_BYTES } from '../../marc/write-marc.ts';
import { isLocal, localField } from './local-field.ts';

const MARK = 'p';
const MARK_BYTES = 100;

/** Which part of which title a record is. Its mark follows the fields that only repeat the title. */
const markOf = (id: number, part: number, parts: number, headingFields: number) =>
  localField([MARK, `${id} ${part}/${parts} ${headingFields}`]);

export const isPartMark = (field: Field) => isLocal(field) && subfield(field, MARK) !== '';

const bytesOf = (fields: Field[]) => fields.reduce((sum, field) => sum + bytesTakenBy(field), 0);

/** A record in as many as ISO 2709 needs. Each further one begins with the `heading`. */
export function inParts(record: MarcRecord, id: number, heading: () => Field[]): MarcRecord[] {
  if (bytesOf(record.fields) <= MAX_FIELDS_BYTES) return [record];
  const repeated = heading();
  const room = MAX_FIELDS_BYTES - bytesOf(repeated) - MARK_BYTES;
  const parts: Field[][] = [[]];
  let bytes = 0;
  for (const field of record.fields) {
    if (bytes + bytesTakenBy(field) > room) {
      parts.push([]);
      bytes = 0;
    }
    parts.at(-1)?.push(field);
    bytes += bytesTakenBy(field);
  }
  return parts.map((own, index) => {
    const mark = markOf(id, index + 1, parts.length, index === 0 ? 0 : repeated.length);
    return { ...record, fields: index === 0 ? [...own, mark] : [...repeated, mark, ...own] };
  });
}

function partIn({ fields }: MarcRecord) {
  const at = fields.findIndex(isPartMark);
  const [id, part, parts, headingFields] = subfield(fields[at], MARK).split(/[ /]/).map(Number);
  // Where another system has sorted the fields, the heading can no longer be told from the rest.
  if (at < 0 || (part !== 1 && at !== headingFields)) return undefined;
  const own = part === 1 ? fields.toSpliced(at, 1) : fields.slice(at + 1);
  return { id, part, isLast: part === parts, own };
}

/** Puts the parts of a record together again. Where one is missing, the others pass as they are. */
export async function* joinParts(batches: AsyncIterable<Batch<NumberedRecord>>) {
  let waiting: { item: NumberedRecord; id: number | undefined; own: Field[] }[] = [];
  let bytes = 0;
  const release = () => {
    const items = waiting.map(({ item }) => item);
    [waiting, bytes] = [[], 0];
    return items;
  };

  function take(item: NumberedRecord): NumberedRecord[] {
    const found = item.record && partIn(item.record);
    const isNext = found?.part === waiting.length + 1 && found.id === waiting[0]?.id;
    const released = isNext ? [] : release();
    if (!item.record || !found || found.part !== waiting.length + 1) return [...released, item];
    waiting.push({ item, ...found });
    bytes += bytesOf(found.own);
    const { number } = waiting[0]?.item ?? item;
    if (bytes > MAX_JOINED_RECORD_BYTES) {
      const max = megabytes(MAX_JOINED_RECORD_BYTES);
      throw problem('FILE_TOO_LARGE', 'record', { record: number, max });
    }
    if (!found.isLast) return released;
    const record = { ...item.record, fields: waiting.flatMap(({ own }) => own) };
    release();
    return [...released, { number, record }];
  }

  for await (const { items, progress } of batches) yield { items: items.flatMap(take), progress };
  if (waiting.length > 0) yield { items: release(), progress: 1 };
}
