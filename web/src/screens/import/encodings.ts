import { t } from '../../i18n/messages.ts';

const SCRIPTS = {
  'utf-8': 'unicode',
  'utf-16le': 'unicode',
  'utf-16be': 'unicode',
  cp949: 'korean',
  'windows-1252': 'western',
  macintosh: 'western',
  cp850: 'western',
  'windows-1250': 'central',
  'iso-8859-2': 'central',
  'windows-1251': 'cyrillic',
  'koi8-r': 'cyrillic',
  'windows-1253': 'greek',
  'windows-1254': 'turkish',
  'windows-1255': 'hebrew',
  'windows-1256': 'arabic',
  'windows-1257': 'baltic',
  'windows-1258': 'vietnamese',
  'windows-874': 'thai',
  shift_jis: 'japanese',
  'euc-jp': 'japanese',
  gb18030: 'simplified',
  big5: 'traditional',
} as const;

export const ENCODINGS = Object.keys(SCRIPTS);

export function encodingName(encoding: string) {
  const script = SCRIPTS[encoding as keyof typeof SCRIPTS];
  return script ? `${t(`import-preview:scripts.${script}`)} (${encoding})` : encoding;
}
