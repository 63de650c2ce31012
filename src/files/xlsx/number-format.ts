import { format, getFormatInfo } from 'numfmt';
import { serialDate } from '../tables/dates.ts';

/** Turns a cell's stored number into the text that it stands for. */
export type NumberFormat = (stored: string) => string;

export const plainNumber: NumberFormat = (stored) => {
  // A spreadsheet keeps 15 digits. After them come zeros, or noise as in 813.7999999999999.
  if (/^(\d{0,15}|\d+[1-9])$/.test(stored)) return stored;
  const value = Number(Number(stored).toPrecision(15));
  if (Number.isNaN(value)) return stored;
  return Math.abs(value) < 1e15 ? String(value) : value.toExponential();
};

/** A workbook names the built-in formats by number alone. These are the ones that matter here. */
export function builtInCode(id: number) {
  const isDate =
    (id >= 14 && id <= 17) || id === 22 || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  if (isDate) return 'yyyy-mm-dd';
  return id === 2 ? '0.00' : undefined;
}

function kindOf(code: string) {
  try {
    return getFormatInfo(code).type;
  } catch {
    return 'error';
  }
}

const digitsOf = (text: string) => text.replace(/\D/g, '');

/**
 * Barcodes and call numbers are often plain numbers that only their format dresses as EM000123 or
 * 005.10. A format that would hide digits, or group them, is passed over. Dates come as ISO 8601.
 */
export function numberFormat(code: string | undefined, from1904: boolean): NumberFormat {
  if (!code) return plainNumber;
  const kind = kindOf(code);
  if (kind === 'date' || kind === 'datetime') {
    return (stored) => stored && serialDate(Number(stored), from1904);
  }
  if (kind !== 'number' && kind !== 'general') return plainNumber;
  return (stored) => {
    const plain = plainNumber(stored);
    if (!/^\d+(\.\d+)?$/.test(plain)) return plain;
    const shown = format(code, Number(plain), { throws: false }).trim().replace(/\.$/, '');
    return digitsOf(shown).includes(digitsOf(plain)) ? shown : plain;
  };
}
