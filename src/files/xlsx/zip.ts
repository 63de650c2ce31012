import { crc32 } from 'node:zlib';
import { type Entry, fromBufferPromise } from 'yauzl';
import { MAX_UPLOAD_BYTES } from '../../../shared/api/imports.ts';
import { Problem, problem } from '../../errors/problem.ts';
import {
  HARMLESS_UNZIPPED_BYTES,
  MAX_UNZIPPED_BYTES,
  MAX_ZIP_ENTRIES,
  MAX_ZIP_RATIO,
  megabytes,
} from '../limits.ts';
import { firstBytes, piecesOf, type Source } from '../source.ts';

const damaged = (cause: unknown) =>
  cause instanceof Problem ? cause : Object.assign(problem('FILE_DAMAGED', 'workbook'), { cause });

function refuseBomb(entries: Entry[], zippedBytes: number) {
  const unzipped = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  const allowed = Math.max(HARMLESS_UNZIPPED_BYTES, zippedBytes * MAX_ZIP_RATIO);
  if (unzipped <= Math.min(allowed, MAX_UNZIPPED_BYTES)) return;
  throw problem('FILE_UNSAFE', 'unpackedSize', { size: megabytes(unzipped) });
}

async function listEntries(bytes: Buffer) {
  // yauzl stops any entry that outgrows its declared size, so the declared sizes can be trusted.
  const zip = await fromBufferPromise(bytes, { validateEntrySizes: true });
  if (zip.entryCount > MAX_ZIP_ENTRIES) {
    throw problem('FILE_UNSAFE', 'parts', { max: MAX_ZIP_ENTRIES });
  }
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);
  refuseBomb(entries, bytes.length);
  return { zip, entries };
}

/** The parts of a zip archive by their lower-case paths. */
export async function openZip(source: Source) {
  if (source.size > MAX_UPLOAD_BYTES) {
    throw problem('FILE_TOO_LARGE', 'workbook', { max: megabytes(MAX_UPLOAD_BYTES) });
  }
  const { zip, entries } = await listEntries(await firstBytes(source, source.size)).catch(
    (error) => {
      throw damaged(error);
    },
  );
  const part = (entry: Entry): Source => ({
    size: entry.uncompressedSize,
    async *read() {
      try {
        let checksum = 0;
        for await (const bytes of await zip.openReadStreamPromise(entry)) {
          checksum = crc32(bytes, checksum);
          yield* piecesOf(bytes);
        }
        if (checksum !== entry.crc32) throw new Error(`${entry.fileName} has a wrong checksum.`);
      } catch (error) {
        throw damaged(error);
      }
    },
  });
  return new Map(entries.map((entry) => [entry.fileName.toLowerCase(), part(entry)]));
}
