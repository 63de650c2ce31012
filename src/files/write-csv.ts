/** Without this mark Excel reads UTF-8 in the local code page. */
const BYTE_ORDER_MARK = '\ufeff';
const FORMULA_START = /^'*[=+\-@\t\r＝＋－＠]/;
/** What a spreadsheet would change: leading zeros, long numbers, `813.70`, `3-2` and `1E5`. */
const WOULD_BE_CONVERTED = /^(0\d+|\d{12,}|0\d+\.\d+|\d+\.\d*0|\d+[eE]\d+|\d{1,2}[-/:]\d{1,4})$/;

export type Cell = string | number | null;
export type Pages = AsyncIterable<Cell[][]> | Iterable<Cell[][]>;

/** Such text is written behind an apostrophe, which a reader of the file takes off again. */
export const needsApostrophe = (text: string) => FORMULA_START.test(text) || /^'+\d+$/.test(text);

function guarded(text: string) {
  if (needsApostrophe(text)) return `'${text}`;
  return WOULD_BE_CONVERTED.test(text) ? `="${text}"` : text;
}

/** A line of CSV that a spreadsheet shows as written and never runs. */
export function csvLine(cells: Cell[]) {
  const written = cells.map((cell) => {
    const text = typeof cell === 'string' ? guarded(cell) : String(cell ?? '');
    // Semicolons and tabs are quoted too: a spreadsheet may split there and start a formula.
    return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  });
  return `${written.join(',')}\r\n`;
}

/** A whole file, a page of rows at a time. The headings are the first row. */
export async function* csvText(pages: Pages) {
  let start = BYTE_ORDER_MARK;
  for await (const rows of pages) {
    yield start + rows.map(csvLine).join('');
    start = '';
  }
}
