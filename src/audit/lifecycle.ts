import type { Db } from '../db/db.ts';
import type { LifecycleSteps } from '../lifecycle/steps.ts';

const clearMember = (tx: Db) => tx.updateTable('audit_log').set({ member_id: null });

export const auditSteps: LifecycleSteps = {
  eraseMember: (tx, id) => clearMember(tx).where('member_id', '=', id).execute(),
  forgetBorrowers: (tx, loanIds) => clearMember(tx).where(tx.oneOf('loan_id', loanIds)).execute(),
};
