import { problem } from '../errors/problem.ts';
import { checkEncoding, decode, detectEncoding } from '../files/encoding.ts';
import type { Guess } from '../files/guess-encoding.ts';
import { MAX_RECORD_BYTES, megabytes } from '../files/limits.ts';
import { type Batch, firstBytes, type Source } from '../files/source.ts';
import { xmlParser } from '../files/xml.ts';
import { type Field, type NumberedRecord, neutralLeader, SUBFIELD } from './record.ts';

/** A declaration of Unicode is often only a template's, so there the bytes decide. */
export async function detectXmlEncoding(source: Source): Promise<Guess> {
  const head = (await firstBytes(source, 200)).toString('latin1');
  const declared = head.match(/^\s*<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i)?.[1];
  return declared ? { encoding: checkEncoding(declared.toLowerCase()) } : detectEncoding(source);
}

/** Library systems leak control characters into their exports: raw, or in XML 1.1 as references. */
const withoutControls = (text: string) => text.replace(/[^\t\n\r -\ufffd]/g, ' ');

const oneCharacter = (value = '') => (/^[ -~]/.test(value) ? value.charAt(0) : ' ');

/** Finds records wherever they stand, so that OAI-PMH and SRU answers can be read as they come. */
export async function* readMarcXml(
  source: Source,
  encoding: string,
): AsyncGenerator<Batch<NumberedRecord>> {
  const records: NumberedRecord[] = [];
  let number = 0;
  let leader = '';
  let fields: Field[] = [];
  let field: Field = { tag: '', data: '' };
  let length = 0;
  const parser = xmlParser({
    open(name, { tag = '', ind1, ind2, code }) {
      if (name === 'subfield') field.data += SUBFIELD + oneCharacter(code);
      if (name !== 'controlfield' && name !== 'datafield') return;
      field = { tag, data: name === 'datafield' ? oneCharacter(ind1) + oneCharacter(ind2) : '' };
      fields.push(field);
    },
    close(name, text) {
      if (fields.length > 0) length += text.length + 1;
      if (name === 'subfield' || name === 'controlfield') field.data += withoutControls(text);
      else if (name === 'leader') leader = text;
      else if (name === 'record' && fields.length > 0) {
        const isSound = fields.every(({ tag }) => /^\w{3}$/.test(tag));
        records.push({
          number: ++number,
          record: isSound ? { leader: neutralLeader(leader), fields } : undefined,
        });
        [leader, fields, length] = ['', [], 0];
      }
    },
  });
  let isStart = true;
  for await (const { text, progress } of decode(source, encoding)) {
    parser.write(withoutControls(isStart ? text.trimStart() : text));
    isStart = false;
    yield { items: records.splice(0), progress };
    if (length > MAX_RECORD_BYTES) {
      throw problem('FILE_TOO_LARGE', 'record', {
        record: number + 1,
        max: megabytes(MAX_RECORD_BYTES),
      });
    }
  }
  parser.end();
  if (number === 0) throw problem('FORMAT_UNSUPPORTED', 'notMarcXml');
}
