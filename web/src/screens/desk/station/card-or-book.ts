import { spelling } from '../../../../../shared/scan-key.ts';

/** Where a card and a barcode scan alike: the one spelled as scanned, or the one that is expected. */
export function cardOrBook(
  code: string,
  { card, barcode }: { card: string; barcode: string },
  { mode, isServing }: { mode: 'lend' | 'return'; isServing: boolean },
) {
  const isCard = spelling(code) === spelling(card);
  if (isCard !== (spelling(code) === spelling(barcode))) return isCard ? 'card' : 'book';
  if (mode === 'return') return 'book';
  return isServing ? 'either' : 'card';
}
