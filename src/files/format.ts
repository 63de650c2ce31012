import type { FORMATS } from '../../shared/api/imports.ts';
import type { ReasonOf } from '../../shared/errors/refusal.ts';
import { problem } from '../errors/problem.ts';
import { firstBytes, type Source } from './source.ts';

type Format = (typeof FORMATS)[number];

const UNSUPPORTED: [RegExp, ReasonOf<'FORMAT_UNSUPPORTED'>][] = [
  [/^\xd0\xcf.\xe0/, 'xls'],
  [/^PK.{28}mimetypeapplication\/vnd\.oasis/s, 'openDocument'],
  [/^\s*<(!doctype html|html|table|meta|head)\b/i, 'webPage'],
  [/^\s*<\?xml.*office:spreadsheet/s, 'excelXml'],
  [/^%PDF-/, 'pdf'],
  [/^=LDR /, 'marcText'],
  [/^(\x89PNG|\xff\xd8\xff|GIF8)/, 'picture'],
  [/^(\p{Cc}\x8b|7z\xbc\xaf|Rar!)/u, 'archive'],
];

/** Tells the format by the content, since names lie: many an ".xls" export is plain text. */
export async function detectFormat(source: Source): Promise<Format> {
  const bytes = (await firstBytes(source, 2048)).toString('latin1');
  const unmarked = bytes.replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/, '');
  if (source.size < 2048 && unmarked.trim() === '') throw problem('FILE_EMPTY', 'noRows');
  for (const [signature, reason] of UNSUPPORTED) {
    if (signature.test(unmarked)) throw problem('FORMAT_UNSUPPORTED', reason);
  }
  if (bytes.startsWith('PK\x03\x04')) return 'xlsx';
  if (/^\s*[\d ]{5}[a-z ].{6}\d{5}.{7}\w{3}\d{9}/i.test(unmarked)) return 'marc';
  const isXml = /^\s*<(\?xml|!--|!DOCTYPE|(\w+:)?(collection|record)[\s>])/;
  return isXml.test(unmarked.replaceAll('\0', '')) ? 'marcxml' : 'csv';
}
