import type { Api } from '../http/api.ts';
import { loansByGroup, loansByMember } from './borrowers.ts';
import { holdings } from './holdings.ts';
import { loansOverTime } from './loans-over-time.ts';
import { overdue } from './overdue.ts';
import { serveReport } from './report.ts';
import { readSummary } from './summary.ts';
import { mostBorrowed, neverBorrowed } from './use.ts';

const REPORTS = [
  overdue,
  loansOverTime,
  loansByGroup,
  loansByMember,
  mostBorrowed,
  neverBorrowed,
  holdings,
];

export function reportRoutes(api: Api) {
  api.read('GET /reports/summary', (_db, { now }) =>
    api.services.database.longRead((db) => readSummary(db, now)),
  );

  for (const report of REPORTS) serveReport(api, report);
}
