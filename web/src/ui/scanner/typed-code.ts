import { toLatinKeys } from '../../../../shared/scan-readings.ts';
import { codeInScan } from './label-address.ts';

/** Codes have digits. Text without any is a name or a title. */
export const looksLikeWords = (text: string) => !/\d/.test(text);

/** A scan as it is to be stored: what the label says, also under a Korean keyboard layout. */
export function codeToStore(text: string): string {
  const code = codeInScan(text);
  return looksLikeWords(code) ? code : toLatinKeys(code).normalize();
}

/** An ISBN as a scanner reads it. Ten digits are not taken for one: they may be a library's barcode. */
export const isPrintedIsbn = (code: string) => /^97[89]\d{10,15}$/.test(code.replace(/[\s-]/g, ''));
