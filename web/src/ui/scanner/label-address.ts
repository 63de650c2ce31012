import { readingsOf } from '../../../../shared/scan-readings.ts';

const LABEL_ADDRESS = /^https?:\/\/.*\/app\/b\/([^/?#]+)$/i;

/** A scanner that reads a book's QR label types its address, which ends in the barcode. */
export function codeInScan(text: string): string {
  const escaped = readingsOf(text)
    .map((reading) => LABEL_ADDRESS.exec(reading)?.[1])
    .find(Boolean);
  if (!escaped) return text;
  try {
    return decodeURIComponent(escaped);
  } catch {
    return escaped;
  }
}
