import type { Entry } from '@lendonce/client/outbox';
import type {
  Borrower as BorrowerSchema,
  DeskMember,
} from '../../../../shared/api/desk-lookups.ts';
import type { BodyOf } from '../../../../shared/api/types.ts';
import type { Shape } from '../../api/reads.ts';
import type { PathFor } from '../../api/route-types.ts';

export type Borrower = Shape<typeof BorrowerSchema>;

export type Patron = Shape<typeof DeskMember>;

export const PATHS = {
  checkout: '/desk/checkouts',
  return: '/desk/returns',
  renewal: '/desk/renewals',
  undo: '/desk/undo',
} as const satisfies Record<string, PathFor<'POST'>>;

type Kind = keyof typeof PATHS;
type BodyAt<Of extends Kind> = BodyOf<`POST ${(typeof PATHS)[Of]}`>;

export type Checkout = BodyAt<'checkout'>;

/** The fields that a refused scan is shown by, and those that can be changed to send it again. */
export type ScanFields = Partial<Checkout>;

/** One thing done at the desk, with what is needed to show it, and to send it again changed. */
export type DeskScan = { [Of in Kind]: { kind: Of; body: BodyAt<Of> & ScanFields } }[Kind] & {
  /** The title where it was known at the time, or else the code. */
  label: string;
  memberId?: number | undefined;
  memberName?: string | undefined;
  /** The refused entry that it replaces. */
  amends?: number;
  /** For an undo, the outbox entry that it takes back. */
  undoes?: number;
  /** And that entry's key. */
  undoesKey?: string;
};

export type DeskEntry = Entry<DeskScan>;

export const isPending = ({ state }: DeskEntry) => state === 'pending';

/** Lending someone a book that they already have is a double scan, and nothing is lost by it. */
export const isDoubleScan = ({ error }: DeskEntry) => error?.problem?.isOwn === true;

/** The one kind of failure which proves that the scan had no effect. */
export const isRefused = (entry: DeskEntry) =>
  entry.state === 'needs-attention' && entry.error?.reason === 'refused';

/** Every reason for a refusal, since "Lend anyway" lifts them all. */
export function reasonsOf({ error }: DeskEntry): string[] {
  const { code, reasons = [] } = (error?.problem ?? {}) as { code?: string; reasons?: string[] };
  return [...new Set([code ?? [], reasons].flat())];
}

export const isUnresolved = (entry: DeskEntry) =>
  entry.state === 'needs-attention' && !isDoubleScan(entry);
