import type { Hold } from '../../../../shared/api/holds.ts';
import type { Loan } from '../../../../shared/api/loans.ts';
import type { CreatedBy, ResponseOf } from '../../../../shared/api/types.ts';
import type { Tone } from '../../ui/tag.tsx';
import { type DeskEntry, isDoubleScan } from './desk-scan.ts';

const TONES = {
  waiting: 'plain',
  lent: 'good',
  renewed: 'good',
  returned: 'good',
  returnedLate: 'warn',
  forHold: 'warn',
  found: 'warn',
  damaged: 'warn',
  withdrawn: 'warn',
  forReview: 'warn',
  wasNotOut: 'info',
  alreadyHas: 'info',
  undone: 'info',
  refused: 'bad',
  unsure: 'bad',
} satisfies Record<string, Tone>;

export type OutcomeName = keyof typeof TONES;

interface Facts {
  name: OutcomeName;
  loan?: Loan | null | undefined;
  hold?: Hold | null;
  /** The loan in which a copy that has now been found was lost. */
  lostLoan?: Loan | undefined;
}

type Returned = ResponseOf<'POST /desk/returns', 200>;

type Lent = CreatedBy<'POST /desk/checkouts'> | ResponseOf<'POST /desk/renewals'>;

function afterReturn({ loan, hold, notice, lostLoan }: Returned): Facts {
  const plainly = !loan ? 'wasNotOut' : loan.daysOverdue > 0 ? 'returnedLate' : 'returned';
  return { name: hold ? 'forHold' : (notice ?? plainly), loan, hold, lostLoan };
}

function factsOf(entry: DeskEntry): Facts {
  const { state, meta, result, error } = entry;
  if (state === 'pending') return { name: 'waiting' };
  if (!result) {
    const loan = error?.problem?.loan as Loan | undefined;
    if (isDoubleScan(entry)) return { name: 'alreadyHas', loan };
    return { name: error?.reason === 'refused' ? 'refused' : 'unsure', loan };
  }
  if (result.status === 202) return { name: 'forReview' };
  if (meta.kind === 'undo') return { name: 'undone' };
  if (meta.kind === 'return') return afterReturn(result.data as Returned);
  return { name: meta.kind === 'checkout' ? 'lent' : 'renewed', loan: result.data as Lent };
}

/** What became of a scan. */
export function outcomeOf(entry: DeskEntry) {
  const facts = factsOf(entry);
  return { ...facts, tone: TONES[facts.name] };
}
