import { titleOf } from '../../i18n/names.ts';
import { type DeskEntry, type DeskScan, reasonsOf } from './desk-scan.ts';
import { type OutcomeName, outcomeOf } from './outcome.ts';
import { scanNotes } from './scan-notes.ts';

const CALL_FOR_ACTION = [
  'forHold',
  'found',
  'damaged',
  'withdrawn',
  'forReview',
  'refused',
] as const;

/** What an answer asks of whoever works this desk. It names no member but for a hold or a loss. */
export interface Instruction {
  key: string;
  name: (typeof CALL_FOR_ACTION)[number];
  kind: DeskScan['kind'];
  label: string;
  barcode: string | undefined;
  heldFor: string | null | undefined;
  lostBy: string | null | undefined;
  /** So that erasing either member takes their name out. */
  heldForId?: number | undefined;
  lostById?: number | null | undefined;
  reasons: string[];
  scannedAt: number;
}

/** Each is kept when its answer comes, and goes once it has been seen at once or marked as done. */
export const instructions = scanNotes<Instruction>('instruction');

const callsForAction = (name: OutcomeName): name is Instruction['name'] =>
  CALL_FOR_ACTION.some((other) => other === name);

export function keepInstruction(entry: DeskEntry) {
  const { name, loan, hold, lostLoan } = outcomeOf(entry);
  if (!callsForAction(name)) return;
  const { key, meta, addedAt } = entry;
  const book = loan ?? lostLoan ?? hold;
  instructions.set(key, {
    key,
    name,
    kind: meta.kind,
    label: book ? titleOf(book) : meta.label,
    barcode: meta.body.barcode,
    heldFor: hold?.memberName,
    lostBy: lostLoan?.memberName,
    heldForId: hold?.memberId,
    lostById: lostLoan?.memberId,
    reasons: reasonsOf(entry),
    scannedAt: addedAt,
  });
}

export function forgetInInstructions(memberId: number) {
  for (const note of instructions.getAll()) {
    const held = note.heldForId === memberId && { heldFor: null, heldForId: undefined };
    const lost = note.lostById === memberId && { lostBy: null, lostById: undefined };
    if (held || lost) instructions.set(note.key, { ...note, ...held, ...lost });
  }
}
