import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { problem } from '../errors/problem.ts';
import { guessCodePage } from './code-page.ts';
import { firstBytes, type Source } from './source.ts';

const SAMPLE_BYTES = 32 * 1024;

export function checkEncoding(name: string) {
  if (iconv.encodingExists(name)) return name;
  throw problem('ENCODING_WRONG', 'unknown', { name });
}

/** Stretches of the file that are not UTF-8, or nothing where (but for stray bytes) all of it is. */
export async function legacySample(source: Source) {
  const sample: Buffer[] = [];
  let sampled = 0;
  let sound = 0;
  let broken = 0;
  let carried: Buffer = Buffer.alloc(0);
  const inspect = (bytes: Buffer) => {
    if (isUtf8(bytes)) {
      if (sound < SAMPLE_BYTES) sound += bytes.length - bytes.toString().length;
      return;
    }
    for (const character of bytes.toString().match(/\P{ASCII}/gu) ?? []) {
      if (character === '\ufffd') broken++;
      else sound++;
    }
    const lines = bytes.toString('latin1').split(/[^ -\xff]/);
    const telling = lines.filter((line) => /[\x80-\xff]/.test(line));
    sample.push(Buffer.from(`${telling.join('\n')}\n`, 'latin1'));
    sampled += sample.at(-1)?.length ?? 0;
  };
  for await (const piece of source.read()) {
    const bytes = Buffer.concat([carried, piece]);
    // Cut after an ASCII sign, which is never part of a longer character.
    const cut = bytes.findLastIndex((byte) => byte < 0x30) + 1 || bytes.length;
    inspect(bytes.subarray(0, cut));
    carried = bytes.subarray(cut);
    if (sampled >= SAMPLE_BYTES) break;
  }
  if (sampled < SAMPLE_BYTES) inspect(carried);
  return broken * 4 > sound ? Buffer.concat(sample, Math.min(sampled, SAMPLE_BYTES)) : undefined;
}

export async function unicodeByStart(source: Source) {
  const head = await firstBytes(source, 512);
  if (head.toString('hex', 0, 3) === 'efbbbf') return 'utf-8';
  if (head.toString('hex', 0, 2) === 'fffe') return 'utf-16le';
  if (head.toString('hex', 0, 2) === 'feff') return 'utf-16be';
  const zeros = (parity: number) => head.filter((byte, i) => byte === 0 && i % 2 === parity).length;
  if (zeros(0) + zeros(1) <= head.length / 20) return undefined;
  return zeros(1) > zeros(0) ? 'utf-16le' : 'utf-16be';
}

export async function detectEncoding(source: Source) {
  const unicode = await unicodeByStart(source);
  if (unicode) return unicode;
  const sample = await legacySample(source);
  return sample ? guessCodePage(sample) : 'utf-8';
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
