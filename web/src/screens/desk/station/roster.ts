import type { DeskCard } from '../../../../../shared/api/desk-lookups.ts';
import { pickScanned, scanKey } from '../../../../../shared/scan-key.ts';
import { readingsOf } from '../../../../../shared/scan-readings.ts';
import { get } from '../../../api/calls.ts';
import { deskMemory } from '../../../api/desk-memory.ts';
import type { Shape } from '../../../api/reads.ts';
import { readAll } from '../../../api/reads.ts';
import type { Patron } from '../../../components/scans/desk-scan.ts';

type Holder = Patron & Partial<Shape<typeof DeskCard>>;

/** All that is stored between visits. Names stay in memory, and go with the tab. */
type StoredCard = [card: string, twinBarcode?: string];

const unnamed = ([card, twinBarcode]: StoredCard): Holder => ({
  id: 0,
  card,
  twinBarcode,
  name: card,
  grade: null,
  group: null,
  number: null,
});

const roster = new Map<string, Holder[]>();

/** A card that is known already stays as it is. */
export function rememberCard(holder: Holder) {
  const key = scanKey(holder.card);
  const alike = roster.get(key) ?? [];
  if (!alike.some(({ card }) => card === holder.card)) roster.set(key, [...alike, holder]);
}

for (const stored of deskMemory.recall<StoredCard[]>('cards') ?? []) rememberCard(unnamed(stored));

async function load() {
  const holders = await readAll(get('/desk/cards'));
  roster.clear();
  holders.forEach(rememberCard);
  deskMemory.keep(
    'cards',
    holders.map(({ card, twinBarcode }) => (twinBarcode ? [card, twinBarcode] : [card])),
  );
}

/** Fetches every card, by which the desk tells a member from a book while the server is away. */
export function refreshRoster() {
  // After a failure, the list from before stays in use.
  load().catch(() => {});
}

export function recallCard(code: string): Holder | undefined {
  return readingsOf(code)
    .map((reading) => pickScanned(reading, roster.get(scanKey(reading)) ?? [], ({ card }) => card))
    .find(Boolean);
}

export function recallMembers(text: string, inClass?: Pick<Patron, 'grade' | 'group'>): Patron[] {
  const sought = text.normalize().toLowerCase();
  const isInClass = ({ grade, group }: Patron) =>
    !inClass || (inClass.grade === grade && inClass.group === group);
  return [...roster.values()]
    .flat()
    .filter(
      (holder) =>
        !holder.retiredAt && isInClass(holder) && holder.name.toLowerCase().includes(sought),
    );
}
