import type { Sheet } from '../../shared/api/label-sheets.ts';
import type { Member } from '../../shared/api/members.ts';
import { type Html, html, mm } from './html.ts';
import { barcode, qrCode } from './symbols.ts';

/** Printers drift by about this much, so nothing is put closer to a label's edge. */
const EDGE = 1.5;
const LINE = 3.4;
const TALLEST_BARS = 12;

const line = (text: string | null) => (text ? html`<p class="line" dir="auto">${text}</p>` : null);

/** A code is never cut short: its type shrinks instead. */
function codeLine(code: string, width: number) {
  const size = Math.min(2.8, ((width - 4) / code.length) * 1.5);
  return html`<p style="font: ${mm(size)}/1.2 monospace; white-space: pre">${code}</p>`;
}

/** The bars with their code beneath, under as many of the headings as there is room for. */
export async function barcodeLabel(sheet: Sheet, code: string, headings: (string | null)[]) {
  const room = sheet.height - 2 * EDGE - LINE;
  const shown = headings.filter(Boolean).slice(0, Math.max(0, Math.floor((room - 7) / LINE)));
  const height = Math.min(TALLEST_BARS, room - shown.length * LINE);
  return html`<div class="stack">${shown.map((text) => line(text) as Html)}
    ${await barcode(code, sheet.width, height)}${codeLine(code, sheet.width)}</div>`;
}

/** Each part of the call number on a line of its own, in the largest type that fits. */
export function spineLabel(sheet: Sheet, callNumber: string): Html {
  const parts = callNumber.split(/\s+/);
  // In ems of bold type, where Hangul, kana and Han are square.
  const widthOf = (part: string) =>
    [...part].reduce((sum, letter) => sum + (letter < '\u1100' ? 0.72 : 1), 0);
  const size = Math.min(
    5,
    (sheet.height - 2 * EDGE) / parts.length / 1.2,
    (sheet.width - 4) / Math.max(...parts.map(widthOf)),
  );
  return html`<div class="stack strong" style="font-size: ${mm(size)}; white-space: nowrap">
    ${parts.map((part) => html`<p>${part}</p>`)}</div>`;
}

export async function qrLabel(sheet: Sheet, url: string, title: string, code: string) {
  const side = Math.min(sheet.height - 1, sheet.width / 2);
  return html`<div class="beside">${await qrCode(url, side)}<div class="stack">
    <p class="lines" dir="auto">${title}</p>${codeLine(code, sheet.width - side + 2)}</div></div>`;
}

export type CardHolder = Pick<Member, 'name' | 'card' | 'number'>;

export async function memberCard(
  sheet: Sheet,
  libraryName: string,
  member: CardHolder,
  className: string,
) {
  const { name, card, number } = member;
  const place = [className, number].filter(Boolean).join(' · ');
  const bars = await barcode(card, sheet.width, Math.min(TALLEST_BARS, sheet.height / 4));
  return html`<div class="stack" style="gap: ${mm(sheet.height / 40)}">${line(libraryName)}
    <p class="line strong" dir="auto" style="font-size: ${name.length > 20 ? 9 : 13}pt">${name}</p>
    ${line(place)}${bars}${codeLine(card, sheet.width)}</div>`;
}
