import { DAY_MS } from '../../settings/days.ts';

/** Excel's built-in date formats, the East Asian ones included. */
const isBuiltInDate = (id: number) =>
  (id >= 14 && id <= 17) || id === 22 || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);

/** Turns a cell's stored number into the text that it stands for. */
export type NumberFormat = (stored: string) => string;

export const plainNumber: NumberFormat = (stored) => {
  if (/^\d*$/.test(stored)) return stored;
  // A spreadsheet keeps 15 digits; what follows them is noise, as in 813.7999999999999.
  const value = Number(Number(stored).toPrecision(15));
  if (Number.isNaN(value)) return stored;
  return Math.abs(value) < 1e15 ? String(value) : value.toExponential();
};

/** The day that a spreadsheet's serial number stands for, with its time if it has one. */
export function serialDate(serial: number, from1904 = false) {
  const epoch = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const date = new Date(epoch + Math.round((serial * DAY_MS) / 1000) * 1000);
  return date.toJSON()?.slice(0, 19).replace('T00:00:00', '') ?? String(serial);
}

export function numberFormat(
  id: number,
  code: string | undefined,
  from1904: boolean,
): NumberFormat {
  const isDate = code
    ? /[dy]/i.test(code.replace(/"[^"]*"|\[[^\]]*\]|\\./g, ''))
    : isBuiltInDate(id);
  if (isDate) return (stored) => stored && serialDate(Number(stored), from1904);
  // Barcodes are often plain numbers that only their format dresses as "EM"000123.
  const [, prefix = '', zeros] = code?.match(/^((?:"\w*"|\\\w)*)(0+)$/) ?? [];
  if (!zeros) return plainNumber;
  const letters = prefix.replace(/["\\]/g, '');
  return (stored) => stored && letters + plainNumber(stored).padStart(zeros.length, '0');
}
