import type { DeskBook } from '../../../../../shared/api/desk-lookups.ts';
import type { Shape } from '../../../api/reads.ts';
import { createStore } from '../../../api/store.ts';
import type { Patron } from '../../../components/scans/desk-scan.ts';
import { sound } from '../../../ui/scanner/sounds.ts';
import type { Tone } from '../../../ui/tag.tsx';

export type Mode = 'lend' | 'return';

/** What the desk has to say about a scan that sent nothing. */
export type Remark =
  | { kind: 'member'; member: Patron; hasObstacles: boolean }
  | { kind: 'needsCard'; code: string; book: Shape<typeof DeskBook> | null | undefined }
  | { kind: 'cardOrBook'; code: string; member: Patron; title: string }
  | { kind: 'takenBack'; code: string; scans: number }
  | { kind: 'unknown' | 'notStored' | 'undoing' | 'cannotUndo'; code: string }
  | { kind: 'nothingToUndo' | 'backdatingEnded'; code?: undefined };

interface Station {
  mode: Mode;
  /** Whom books are being lent to. */
  member?: Patron | undefined;
  /** In place of the rules' due day, for this member's turn. */
  dueOn?: string | undefined;
  /** The codes since this member's card, any of which may have been the next person's card. */
  unchecked?: string[] | undefined;
  /** For emptying the book drop: the day that returns count for. */
  returnedOn?: string | undefined;
  /** A name or title being looked for. */
  search: string;
  latest?: Remark | { kind: 'entry'; id: number; key: string } | undefined;
}

const BACKDATING_KEY = 'lendonce-desk-returned-on';

const returnedOn = sessionStorage.getItem(BACKDATING_KEY) ?? undefined;

export const station = createStore<Station>({
  mode: returnedOn ? 'return' : 'lend',
  returnedOn,
  search: '',
});

/** What decides whether an answer is seen. Nothing is drawn from it. */
export const presence = { isDeskOpen: false, scansWaiting: 0 };

export function change(changes: Partial<Station>) {
  const before = station.get();
  const isNews = Object.entries(changes).some(
    ([name, value]) => before[name as keyof Station] !== value,
  );
  if (isNews) station.set({ ...before, ...changes });
}

export function toneOfRemark(remark: Remark): Tone {
  if (remark.kind === 'member') return remark.hasObstacles ? 'warn' : 'info';
  if (remark.kind === 'undoing') return 'plain';
  if (remark.kind === 'backdatingEnded') return 'warn';
  return remark.kind === 'takenBack' ? 'info' : 'bad';
}

export function remark(latest: Remark) {
  change({ latest });
  sound(toneOfRemark(latest));
}

/** Backdating outlasts pauses, cards and reloads. Only a person ends it, and the desk then says so. */
export function backdate(day: string | undefined) {
  const { returnedOn: before, latest } = station.get();
  change({ returnedOn: day, latest: latest?.kind === 'backdatingEnded' ? undefined : latest });
  if (day) sessionStorage.setItem(BACKDATING_KEY, day);
  else sessionStorage.removeItem(BACKDATING_KEY);
  if (before && !day) remark({ kind: 'backdatingEnded' });
}
