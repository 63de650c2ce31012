import { expect, test } from 'vitest';
import { SHEET_IDS } from '../../shared/api/label-sheets.ts';
import { html } from './html.ts';
import { chooseSheet, fillSheets } from './layout.ts';
import { cornerOf, PAPERS, sheetById } from './sheets.ts';

test.for(SHEET_IDS)('the labels of %s are centred on their paper', (id) => {
  const sheet = sheetById(id);
  const [first, last] = [0, sheet.columns * sheet.rows - 1].map((n) => cornerOf(sheet, n));
  expect(Math.min(first.x, first.y)).toBeGreaterThan(0);
  expect(PAPERS[sheet.paper].width - last.x - sheet.width).toBeCloseTo(first.x);
  expect(PAPERS[sheet.paper].height - last.y - sheet.height).toBeCloseTo(first.y);
});

test('labels begin at the first free one, are shifted by the offset, and go on to the next sheet', async () => {
  const layout = { start: 9, offsetX: 1, offsetY: -2 };
  const pages = await fillSheets(
    sheetById('a4-cards'),
    layout,
    ['a', 'b', '<c>'],
    (text) => html`${text}`,
  );
  const placed = ({ markup }) =>
    Array.from(markup.matchAll(/left: (\S+); top: (\S+);.*?>(.*?)</g), (found) =>
      found.slice(1).join(' '),
    );
  expect(pages.map(placed)).toEqual([
    ['16mm 224.5mm a', '106mm 224.5mm b'],
    ['16mm 16.5mm &lt;c&gt;'],
  ]);
});

test('a sheet must suit the kind of label, and have the position to start at', () => {
  expect([chooseSheet({}, 'card').id, chooseSheet({ start: 40 }, 'spine').id]).toEqual([
    'a4-cards',
    'a4-40',
  ]);
  expect(() => chooseSheet({ sheet: 'letter-80' }, 'qr')).toThrow(/^sheet:/);
  expect(() => chooseSheet({ start: 41 }, 'spine')).toThrow(/^start:/);
});
