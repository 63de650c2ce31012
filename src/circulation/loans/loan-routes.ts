import { isStaff } from '../../../shared/api/access.ts';
import { USING_LIST_INDEX } from '../../db/planner-hints.ts';
import type { Api } from '../../http/api.ts';
import { page } from '../../http/paging.ts';
import { readSettings } from '../../settings/library.ts';
import { overdueBefore } from '../calendar.ts';
import { getVisibleLoan, selectLoans, showLoans } from './loan.ts';

const NEWEST_FIRST = { id: 'loans.id', descending: true };
const BY_DUE_DATE = { id: 'loans.id', text: { column: 'due_on', field: 'dueOn' } } as const;

export function loanRoutes(api: Api) {
  api.read('GET /loans', async (db, { actor, query, now }) => {
    const { status, memberId, bookId } = query;
    const isOpen = status === 'open' || status === 'overdue';
    let loans = selectLoans(db).select('cover_id as coverId');
    if (!isStaff(actor)) loans = loans.where('loans.member_id', '=', actor.id);
    if (memberId) loans = loans.where('loans.member_id', '=', memberId);
    if (bookId && isOpen) {
      const active = db.selectFrom('active_loans').select('loan_id').where('book_id', '=', bookId);
      loans = loans.where('loans.id', '=', active);
    } else if (bookId) loans = loans.where('loans.book_id', '=', bookId);
    if (status) loans = loans.where('returned_at', isOpen ? 'is' : 'is not', null);

    if (isOpen && !memberId && isStaff(actor))
      loans = loans.where(USING_LIST_INDEX.openLoansByDueDay);
    if (status === 'overdue') {
      loans = loans.where('due_on', '<', overdueBefore(await readSettings(db), now));
    }
    const { items, next } = await page(loans, query, isOpen ? BY_DUE_DATE : NEWEST_FIRST);
    return { items: await showLoans(db, items, now), next };
  });

  api.read('GET /loans/:id', (db, { actor, params, now }) =>
    getVisibleLoan(db, actor, params.id, now),
  );
}
