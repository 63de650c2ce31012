import type { FORMATS } from '../../shared/api/imports.ts';
import { firstBytes, type Source } from './source.ts';
import { UnreadableFile } from './unreadable-file.ts';

type Format = (typeof FORMATS)[number];

const SAVE_AS = 'Save it as .xlsx or CSV and import that.';
const UNSUPPORTED: [RegExp, string][] = [
  [/^\xd0\xcf.\xe0/, `This is an old .xls workbook, or one with a password. ${SAVE_AS}`],
  [/^PK.{28}mimetypeapplication\/vnd\.oasis/s, `This is an OpenDocument file. ${SAVE_AS}`],
  [/^\s*<(!doctype html|html|table|meta|head)\b/i, `This is a web page. ${SAVE_AS}`],
  [/^\s*<\?xml.*office:spreadsheet/s, `This is an Excel 2003 XML workbook. ${SAVE_AS}`],
  [/^%PDF-/, 'This is a PDF. Export the list as .xlsx, CSV or MARC instead.'],
  [/^=LDR /, 'This is MARC as text (.mrk). Compile it to .mrc or MARCXML and import that.'],
  [/^(\x89PNG|\xff\xd8\xff|GIF8)/, 'This is a picture, not a list.'],
  [/^(\p{Cc}\x8b|7z\xbc\xaf|Rar!)/u, 'This is a compressed archive. Unpack it first.'],
];

/** Tells the format by the content, since names lie: many an ".xls" export is plain text. */
export async function detectFormat(source: Source): Promise<Format> {
  const bytes = (await firstBytes(source, 2048)).toString('latin1');
  const unmarked = bytes.replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/, '');
  if (source.size < 2048 && unmarked.trim() === '') {
    throw new UnreadableFile('FILE_EMPTY', 'The file is empty.');
  }
  for (const [signature, message] of UNSUPPORTED) {
    if (signature.test(unmarked)) {
      throw new UnreadableFile('FORMAT_UNSUPPORTED', message);
    }
  }
  if (bytes.startsWith('PK\x03\x04')) return 'xlsx';
  if (/^\s*[\d ]{5}[a-z ].{6}\d{5}.{7}\w{3}\d{9}/i.test(unmarked)) return 'marc';
  const isXml = /^\s*<(\?xml|!--|!DOCTYPE|(\w+:)?(collection|record)[\s>])/;
  return isXml.test(unmarked.replaceAll('\0', '')) ? 'marcxml' : 'csv';
}
