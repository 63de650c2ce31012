import type { Db } from '../db/db.ts';
import { problem } from '../errors/problem.ts';
import type { LifecycleSteps } from '../lifecycle/steps.ts';
import { forgetBorrowers, forgetMember } from './forget.ts';
import { cancelHoldsOf, mergeHolds } from './holds/ending.ts';
import { CIRCULATION_INVARIANTS } from './invariants.ts';
import { redateAfterLag, redateFuture } from './redating.ts';
import { reopenHoldsOf } from './shelf/undo-retirement.ts';

async function deleteTitle(tx: Db, titleId: number) {
  const onLoan = await tx
    .selectFrom('books')
    .innerJoin('active_loans', 'active_loans.book_id', 'books.id')
    .select('barcode')
    .where('title_id', '=', titleId)
    .executeTakeFirst();
  if (onLoan) throw problem('BOOK_ON_LOAN', 'barcode', onLoan);
  await tx.deleteFrom('holds').where('title_id', '=', titleId).execute();
}

export const circulationSteps: LifecycleSteps = {
  retireMembers: cancelHoldsOf,
  undoRetirement: reopenHoldsOf,
  eraseMember: forgetMember,
  forgetBorrowers,
  mergeTitles: mergeHolds,
  deleteTitle,
  redateAfterLag,
  redateFuture,
  invariants: CIRCULATION_INVARIANTS,
};
