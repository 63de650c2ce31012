import type { loansByGroup, loansByMember } from '../../../../src/reports/borrowers.ts';
import type { holdings } from '../../../../src/reports/holdings.ts';
import type { loansOverTime } from '../../../../src/reports/loans-over-time.ts';
import type { overdue } from '../../../../src/reports/overdue.ts';
import type { mostBorrowed, neverBorrowed } from '../../../../src/reports/use.ts';
import type { Shape } from '../../api/reads.ts';

/** A row of each report, by its name in the API. */
export interface Rows {
  loans: Shape<typeof loansOverTime.row>;
  'most-borrowed': Shape<typeof mostBorrowed.row>;
  groups: Shape<typeof loansByGroup.row>;
  members: Shape<typeof loansByMember.row>;
  overdue: Shape<typeof overdue.row>;
  'never-borrowed': Shape<typeof neverBorrowed.row>;
  holdings: Shape<typeof holdings.row>;
}
