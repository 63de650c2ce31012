// Imports nothing, because the web app bundles it to know cards while offline.

export const spelling = (code: string) => code.normalize('NFKC').trim().toUpperCase();

/** Equal for codes that scanners and people mix up: by case, width, padding and leading zeros. */
export const scanKey = (code: string) => spelling(code).replace(/^0+(?=.)/, '');

/** Of the rows with a scan's key: the one with that very code, or else the only one. */
export function pickScanned<Row>(scan: string, rows: Row[], codeOf: (row: Row) => string) {
  if (rows.length <= 1) return rows[0];
  return (
    rows.find((row) => codeOf(row) === scan.trim()) ??
    rows.find((row) => spelling(codeOf(row)) === spelling(scan))
  );
}
