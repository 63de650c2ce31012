import { type ReasonOf, refusal } from '../../shared/errors/refusal.ts';
import { Problem } from '../errors/problem.ts';
import { type Html, html, mm } from './html.ts';

/** Bars that are a whole number of a 600 dpi printer's dots all come out equally wide. */
const DOT = 25.4 / 600;
const NARROW_BAR_DOTS = { least: 4, most: 8 };
/** The blank margins that the standards ask for, in narrow bars and in modules. */
const QUIET_BARS = 10;
const QUIET_MODULES = 4;
/** Phones cannot focus on finer ones. */
const SMALLEST_MODULE = 0.3;

const MAX_CODE_LENGTH = 64;

const unprintable = (value: string, reason: ReasonOf<'CODE_UNPRINTABLE'>) =>
  new Problem({ ...refusal('CODE_UNPRINTABLE', reason, { value }), value });

async function encode(bcid: 'code128' | 'qrcode', text: string) {
  // Large, and needed by few requests.
  const { default: bwip } = await import('bwip-js');
  return bwip.raw(bcid, text, {})[0];
}

/** Code 128 with its margins, as wide as suits `room`. */
export async function barcode(code: string, room: number, height: number): Promise<Html> {
  if (/[^ -~]/.test(code)) throw unprintable(code, 'characters');
  if (code.length > MAX_CODE_LENGTH) throw unprintable(code, 'tooLong');
  const { sbs: widths } = (await encode('code128', code)) as { sbs: number[] };
  let end = QUIET_BARS;
  let path = '';
  for (const [index, width] of widths.entries()) {
    if (index % 2 === 0) path += `M${end} 0h${width}v1h-${width}z`;
    end += width;
  }
  const length = end + QUIET_BARS;
  const dots = Math.min(NARROW_BAR_DOTS.most, Math.floor(room / length / DOT));
  if (dots < NARROW_BAR_DOTS.least) throw unprintable(code, 'labelTooNarrow');
  return drawing(code, path, [length, 1], [length * dots * DOT, height]);
}

/** A QR code that fills a square of `side`, margins included. */
export async function qrCode(url: string, side: number): Promise<Html> {
  const { pixs, pixx: size } = (await encode('qrcode', url)) as { pixs: number[]; pixx: number };
  const modules = size + 2 * QUIET_MODULES;
  if (side / modules < SMALLEST_MODULE) throw unprintable(url, 'labelTooSmall');
  let path = '';
  for (let y = 0; y < size; y++) {
    const row = pixs.slice(y * size, (y + 1) * size).join('');
    for (const { index, 0: run } of row.matchAll(/1+/g)) {
      path += `M${index + QUIET_MODULES} ${y + QUIET_MODULES}h${run.length}v1h-${run.length}z`;
    }
  }
  return drawing(url, path, [modules, modules], [side, side]);
}

type Size = [width: number, height: number];

const drawing = (name: string, path: string, units: Size, [width, height]: Size) =>
  html`<svg role="img" aria-label="${name}" width="${mm(width)}" height="${mm(height)}"
    viewBox="0 0 ${units.join(' ')}" preserveAspectRatio="none"><path d="${path}"/></svg>`;
