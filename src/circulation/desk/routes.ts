import { type Actor, isStaff } from '../../../shared/api/access.ts';
import { invalid, Problem } from '../../errors/problem.ts';
import { isRefused, refused } from '../../errors/refused.ts';
import type { Api } from '../../http/api.ts';
import { presentNewLoan, presentRenewal, presentReview } from '../loans/presenters.ts';
import { overridesOf } from '../overrides.ts';
import type { Circulation } from '../service.ts';
import { doubtBorrower } from './borrower-doubt.ts';
import { noLaterThan, scanTimeOf } from './scan-time.ts';
import { findReturned, findScannedLoan } from './scanned-loan.ts';
import type { Scanner } from './scanner.ts';

const originOf = (actor: Actor, now: Date) =>
  ({ channel: 'desk', actorId: actor.id, now, byHelper: !isStaff(actor) }) as const;

export function deskRoutes(api: Api, circulation: Circulation, scanner: Scanner) {
  const { read } = api.services.database;

  function findItem(barcode?: string, titleId?: number) {
    if (barcode !== undefined) return scanner.item(barcode, titleId);
    if (titleId !== undefined) return { kind: 'title' as const, titleId };
    throw invalid('barcode', 'required');
  }

  api.command('POST /desk/checkouts', circulation.lend, {
    async toCommand({ actor, body, headers, now }) {
      const { card, barcode, titleId, override, dueOn, unchecked = [] } = body;
      if (dueOn && !isStaff(actor)) throw new Problem('FORBIDDEN');
      const scanned = scanTimeOf(body.at, headers['client-time'], now);
      const [item, memberId] = await Promise.all([
        findItem(barcode, titleId),
        scanner.memberId(card),
      ]);
      if (memberId === undefined) return refused('MEMBER_NOT_FOUND');
      if (isRefused(item)) return item;
      const doubt = await doubtBorrower(scanner, memberId, unchecked);
      if (doubt) return doubt;
      const overrides = overridesOf(actor, override);
      return { ...originOf(actor, now), memberId, item, overrides, scanned, dueOn };
    },
    present(result, { now }, tx) {
      if (result.kind === 'lent') return presentNewLoan(tx, result, now);
      if (result.kind === 'under-review') return presentReview(result);
      // Only the desk may learn who has a copy that is out.
      const { refusal, openLoan: loan } = result;
      return loan ? refused({ ...refusal, loan, subjects: [loan.memberId] }) : result;
    },
  });

  api.command('POST /desk/returns', circulation.return, {
    async toCommand({ actor, body, headers, now }) {
      const time = scanTimeOf(body.at, headers['client-time'], now);
      const scanned = await noLaterThan(read, body.returnedOn, time, now);
      const copy = await findReturned(read, scanner, body, now);
      if (isRefused(copy)) return copy;
      return { ...originOf(actor, now), bookId: copy.bookId, scanned };
    },
    present(result) {
      if (result.kind === 'refused') return result;
      if (result.kind === 'under-review') return presentReview(result);
      const { loan, lostLoan, hold, notice } = result;
      const subjects = [(loan ?? lostLoan)?.memberId ?? null, hold?.memberId ?? null];
      return {
        value: { loan, hold, ...(lostLoan && { lostLoan }), ...(notice && { notice }) },
        subjects,
      };
    },
  });

  api.command('POST /desk/renewals', circulation.renew, {
    async toCommand({ actor, body, now }) {
      const loan = await findScannedLoan(read, scanner, body, now);
      if (isRefused(loan)) return loan;
      const overrides = overridesOf(actor, body.override);
      return { channel: 'desk', actorId: actor.id, now, loanId: loan.id, overrides };
    },
    present: presentRenewal,
  });
}
