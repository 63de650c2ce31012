import type { LifecycleSteps } from '../../lifecycle/steps.ts';

export const schoolYearSteps: LifecycleSteps = {
  eraseMember: (tx, id) =>
    tx.deleteFrom('school_year_changes').where('member_id', '=', id).execute(),
  invariants: [
    {
      rule: 'No former class is kept of an erased member',
      faults: `select member_id from school_year_changes
        join members on members.id = member_id where erased_at is not null`,
    },
  ],
};
