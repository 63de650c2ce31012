import type { LifecycleSteps } from '../lifecycle/steps.ts';

export const mailSteps: LifecycleSteps = {
  eraseMember: (tx, id) => tx.deleteFrom('mail').where('member_id', '=', id).execute(),
  forgetBorrowers: (tx, ids) => tx.deleteFrom('mail').where(tx.oneOf('loan_id', ids)).execute(),
};
