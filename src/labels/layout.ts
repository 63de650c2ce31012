import type { LabelKind, Sheet } from '../../shared/api/label-sheets.ts';
import { type Layout, MAX_LABELS } from '../../shared/api/labels.ts';
import { invalid, Problem, problem } from '../errors/problem.ts';
import type { Limitable } from '../http/paging.ts';
import { paced } from '../jobs/chunks.ts';
import { type Html, html, mm } from './html.ts';
import { cornerOf, sheetById } from './sheets.ts';

export const idsIn = (list: string) => list.split(',').map(Number);

export function chooseSheet(layout: Layout, kind: LabelKind): Sheet {
  const sheet = sheetById(layout.sheet ?? (kind === 'card' ? 'a4-cards' : 'a4-40'));
  const count = sheet.columns * sheet.rows;
  if (!sheet.suits.includes(kind)) throw invalid('sheet', 'sheetUnsuited');
  if ((layout.start ?? 1) > count) throw invalid('start', 'sheetPosition', { max: count });
  return sheet;
}

/** The rows of one job. Parts are whole sheets, so that only the last leaves labels over. */
export async function takePart<Row>(query: Limitable<Row>, perSheet: number, part?: number) {
  const size = part ? MAX_LABELS - (MAX_LABELS % perSheet) : MAX_LABELS + 1;
  const rows = await query
    .limit(size)
    .offset(size * ((part ?? 1) - 1))
    .execute();
  if (rows.length === 0) throw new Problem('NOTHING_TO_PRINT');
  if (rows.length <= MAX_LABELS) return rows;
  throw problem('TOO_MANY_LABELS', 'limit', { max: MAX_LABELS });
}

/** Draws one label for each item and lays them out, a page a sheet. */
export async function fillSheets<Item>(
  sheet: Sheet,
  { start = 1, offsetX = 0, offsetY = 0, outlines }: Layout,
  items: Item[],
  draw: (item: Item) => Html | Promise<Html>,
): Promise<Html[]> {
  const perSheet = sheet.columns * sheet.rows;
  const size = `width: ${mm(sheet.width)}; height: ${mm(sheet.height)}`;
  const labels: Html[] = Array(start - 1).fill(html``);
  // Encoding a symbol takes milliseconds, and checkouts must not wait for a thousand.
  for await (const item of paced(items)) {
    const { x, y } = cornerOf(sheet, labels.length % perSheet);
    const place = `left: ${mm(x + offsetX)}; top: ${mm(y + offsetY)}; ${size}`;
    const classes = outlines ? 'label outlined' : 'label';
    labels.push(html`<div class="${classes}" style="${place}">${await draw(item)}</div>`);
  }
  const length = Math.ceil(labels.length / perSheet);
  return Array.from({ length }, (_, n) => html`${labels.slice(n * perSheet, (n + 1) * perSheet)}`);
}
