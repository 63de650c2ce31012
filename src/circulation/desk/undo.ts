import { sql } from 'kysely';
import type { Actor } from '../../../shared/api/access.ts';
import { isStaff } from '../../../shared/api/access.ts';
import type { Loan } from '../../../shared/api/loans.ts';
import type { ReasonOf } from '../../../shared/errors/refusal.ts';
import { recordActions } from '../../audit/record.ts';
import type { Db } from '../../db/db.ts';
import type { Instant } from '../../db/tables/core.ts';
import { orRefuse, problem } from '../../errors/problem.ts';
import type { Api } from '../../http/api.ts';
import { type Copy, lockCopies } from '../copies.ts';
import { releaseBooks } from '../holds/ending.ts';
import { offerCopies, serveFromShelves } from '../holds/queue.ts';
import { deleteLoans } from '../loans/deletion.ts';
import { findLoan } from '../loans/loan.ts';
import { lockMembers } from '../locks.ts';

/** Long enough to notice a slip, and too short to rewrite yesterday. */
const HELPER_WINDOW_MS = 15 * 60 * 1000;

interface Undoing {
  loan: Loan;
  copy: Copy;
  /** The book's loan before this one. */
  previousId: number | null;
  actor: Actor;
  now: Date;
}

const cannot = (reason: ReasonOf<'CANNOT_UNDO'>) => problem('CANNOT_UNDO', reason);

function assertRecent(at: Instant, { actor, now }: Undoing) {
  if (isStaff(actor) || now.getTime() - Date.parse(at) <= HELPER_WINDOW_MS) return;
  throw cannot('tooOld');
}

const renewalsOf = (tx: Db, loanId: number) =>
  tx.selectFrom('renewals').selectAll().where('loan_id', '=', loanId).orderBy('id').execute();

/** Opens an ended loan again, with any renewals that its backdated return had set aside. */
async function reopen(tx: Db, { id, bookId, memberId, returnedAt, dueOn, renewals }: Loan) {
  if (memberId === null || returnedAt === null) throw cannot('noBorrower');
  const later = (await renewalsOf(tx, id)).filter(({ renewed_at }) => renewed_at > returnedAt);
  await tx
    .updateTable('loans')
    .set({ returned_at: null, ended_as: null, suspended_until: null })
    .set({ due_on: later.at(-1)?.due_after ?? dueOn, renewals: renewals + later.length })
    .where('id', '=', id)
    .execute();
  await tx.insertInto('active_loans').values({ book_id: bookId, loan_id: id }).execute();
}

/** Each undoes one kind of scan, and names the loan that is open afterwards. */
const UNDO = {
  async checkout(tx: Db, undoing: Undoing) {
    const { loan, copy, previousId, now } = undoing;
    if (loan.returnedAt !== null) throw cannot('returned');
    assertRecent(loan.loanedAt, undoing);
    const hold = tx.selectFrom('holds').select('book_id').where('loan_id', '=', loan.id);
    const wasKept = (await hold.executeTakeFirst())?.book_id === copy.id;
    await deleteLoans(tx, [loan.id]);
    const previous = await findLoan(tx, previousId, now);
    const wasTakenOver = previous?.endedAs === 'taken-over';
    if (wasTakenOver) await reopen(tx, previous);
    if (wasKept || loan.overrides.includes('HELD_FOR_ANOTHER'))
      await offerCopies(tx, [copy.id], now);
    await serveFromShelves(tx, [copy.titleId], now);
    return wasTakenOver ? previous.id : null;
  },

  async return(tx: Db, undoing: Undoing) {
    const { loan, copy, now } = undoing;
    if (loan.returnedAt === null) throw cannot('stillOut');
    if (loan.endedAs !== null || copy.state !== 'circulating') {
      throw cannot('notCirculating');
    }
    assertRecent(loan.returnedAt, undoing);
    await reopen(tx, loan);
    await releaseBooks(tx, [copy.id], now);
    return loan.id;
  },

  async renewal(tx: Db, undoing: Undoing) {
    const { id, returnedAt, dueOn, renewals } = undoing.loan;
    const last = (await renewalsOf(tx, id)).at(-1);
    if (returnedAt !== null || last?.due_after !== dueOn) {
      throw cannot('notLastRenewal');
    }
    assertRecent(last.renewed_at, undoing);
    await tx.deleteFrom('renewals').where('id', '=', last.id).execute();
    const restored = { due_on: last.due_before, renewals: renewals - 1 };
    await tx.updateTable('loans').set(restored).where('id', '=', id).execute();
    return id;
  },
};

async function lockLatestLoan(tx: Db, loanId: number, now: Date) {
  const { bookId } = orRefuse((await findLoan(tx, loanId, now)) ?? undefined, 'LOAN_NOT_FOUND');
  const lastTwo = tx
    .selectFrom('loans')
    .select(['id', 'member_id'])
    .where('book_id', '=', bookId)
    // Imported history has higher ids than the loans that came after it.
    .orderBy(sql`returned_at is null`, 'desc')
    .orderBy('loaned_at', 'desc')
    .orderBy('id', 'desc')
    .limit(2);
  await lockMembers(tx, { ids: (await lastTwo.execute()).flatMap((row) => row.member_id ?? []) });
  const copy = (await lockCopies(tx, [bookId])).get(bookId);
  const [latest, previous] = await lastTwo.execute();
  if (!copy || latest?.id !== loanId) throw cannot('lentAgain');
  const loan = (await findLoan(tx, loanId, now)) as Loan;
  return { loan, copy, previousId: previous?.id ?? null };
}

export function undoRoutes(api: Api) {
  api.write('POST /desk/undo', async (tx, { actor, body: { loanId, scan }, now }) => {
    const facts = await lockLatestLoan(tx, loanId, now);
    const openId = await UNDO[scan](tx, { ...facts, actor, now });
    const { bookId, memberId } = facts.loan;
    await recordActions(tx, [
      { at: now, actorId: actor.id, action: 'undo', loanId, bookId, memberId, details: { scan } },
    ]);
    const loan = await findLoan(tx, openId, now);
    return {
      value: { loan },
      subjects: [loan?.memberId ?? null],
      event: { memberId: loan?.memberId },
    };
  });
}
