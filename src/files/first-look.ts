import { checkEncoding } from './encoding.ts';
import { detectFormat } from './format.ts';
import { bufferSource } from './source.ts';
import { openZip } from './xlsx/zip.ts';

/** Refuses what the first bytes, or an archive's directory, show to be of no use. */
export async function refuseUnreadable(bytes: Buffer, encoding: string | undefined) {
  const source = bufferSource(bytes);
  const format = await detectFormat(source);
  if (format === 'xlsx') await openZip(source);
  else if (encoding && format !== 'marc') checkEncoding(encoding);
}
