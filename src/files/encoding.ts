import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { problem } from '../errors/problem.ts';
import { type Guess, guessEncoding } from './guess-encoding.ts';
import { firstBytes, type Source } from './source.ts';

const SAMPLE_BYTES = 32 * 1024;

export function checkEncoding(name: string) {
  if (iconv.encodingExists(name)) return name;
  throw problem('ENCODING_WRONG', 'unknown', { name });
}

/** The file in whole lines, or else cut after a sign that is never part of a longer character. */
async function* wholeCharacters(source: Source) {
  let carried: Buffer = Buffer.alloc(0);
  for await (const piece of source.read()) {
    const bytes = Buffer.concat([carried, piece]);
    const after = (limit: number) => bytes.findLastIndex((byte) => byte < limit) + 1;
    const cut = after(0x20) || after(0x30) || bytes.length;
    yield bytes.subarray(0, cut);
    carried = bytes.subarray(cut);
  }
  yield carried;
}

/** The first cells that are not ASCII, or nothing if the file is UTF-8 but for stray bytes. */
export async function legacySample(source: Source) {
  const cells: Buffer[] = [];
  let sampled = 0;
  let sound = 0;
  let broken = 0;
  for await (const bytes of wholeCharacters(source)) {
    if (isUtf8(bytes)) {
      if (sound < SAMPLE_BYTES) sound += bytes.length - bytes.toString().length;
      continue;
    }
    for (const character of bytes.toString().match(/\P{ASCII}/gu) ?? []) {
      if (character === '\ufffd') broken++;
      else sound++;
    }
    for (const cell of bytes.toString('latin1').split(/[^ -\xff]|[,;"]/)) {
      if (sampled >= SAMPLE_BYTES || !/[\x80-\xff]/.test(cell)) continue;
      cells.push(Buffer.from(`${cell}\n`, 'latin1'));
      sampled += cell.length;
    }
    if (sampled >= SAMPLE_BYTES) break;
  }
  return broken * 4 > sound ? cells : undefined;
}

async function unicodeByStart(source: Source) {
  const head = await firstBytes(source, 512);
  if (head.toString('hex', 0, 3) === 'efbbbf') return 'utf-8';
  if (head.toString('hex', 0, 2) === 'fffe') return 'utf-16le';
  if (head.toString('hex', 0, 2) === 'feff') return 'utf-16be';
  const zeros = (parity: number) => head.filter((byte, i) => byte === 0 && i % 2 === parity).length;
  if (zeros(0) + zeros(1) <= head.length / 20) return undefined;
  return zeros(1) > zeros(0) ? 'utf-16le' : 'utf-16be';
}

export async function detectEncoding(source: Source): Promise<Guess> {
  const unicode = await unicodeByStart(source);
  const sample = !unicode && (await legacySample(source));
  return sample ? guessEncoding(sample) : { encoding: unicode ?? 'utf-8' };
}

/** The file's text, piece by piece, each with the share of the file read so far. */
export async function* decode(source: Source, encoding: string) {
  const decoder = iconv.getDecoder(encoding);
  let read = 0;
  for await (const piece of source.read()) {
    read += piece.length;
    yield { text: decoder.write(piece), progress: read / source.size };
  }
  yield { text: decoder.end() ?? '', progress: 1 };
}
