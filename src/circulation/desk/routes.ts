import { isStaff } from '../../../shared/api/access.ts';
import { invalid, Problem } from '../../errors/problem.ts';
import type { Api } from '../../http/api.ts';
import { wantsRepresentation } from '../../http/responses.ts';
import type { Lendings, Returned } from '../loans/operations.ts';
import { renew } from '../loans/renew.ts';
import { json, resource } from '../loans/responses.ts';
import { leewayOf } from '../obstacles.ts';
import { doubtBorrower } from './borrower-doubt.ts';
import { noLaterThan, timingOf } from './scan-time.ts';
import { findReturned, getOpenLoan, type Scanned } from './scanned-loan.ts';
import type { Scanner } from './scanner.ts';

const showReturn = (returned: Returned) => json(returned);

export function deskRoutes(api: Api, lendings: Lendings, scanner: Scanner) {
  const { read } = api.services.database;

  api.command('POST /desk/checkouts', lendings.lend, async (call) => {
    const { card, barcode, titleId, override, dueOn, unchecked } = call.body;
    if (dueOn && !isStaff(call.actor)) throw new Problem('FORBIDDEN');
    if (barcode === undefined && titleId === undefined) throw invalid('barcode', 'required');
    const timing = timingOf(call);
    const [memberId, wanted] = await Promise.all([
      scanner.memberId(card),
      barcode === undefined ? { bookId: undefined, titleId } : scanner.toLend(barcode, titleId),
    ]);
    const isFound = (wanted.bookId ?? wanted.titleId) !== undefined;
    const doubt = unchecked && isFound && (await doubtBorrower(scanner, memberId, unchecked));
    return {
      memberId,
      dueOn,
      actorId: call.actor.id,
      leeway: leewayOf(call.actor, override),
      isSelfService: false,
      isAtDesk: true,
      show: wantsRepresentation(call) ? resource : undefined,
      ...timing,
      ...(doubt ? { bookId: undefined, noBook: doubt } : wanted),
    };
  });

  api.command('POST /desk/returns', lendings.takeBack, async (call) => ({
    isSelfService: false,
    show: showReturn,
    ...(await noLaterThan(read, timingOf(call), call.body.returnedOn)),
    ...(await findReturned(read, scanner, call.body, call.now)),
  }));

  api.write(
    'POST /desk/renewals',
    async (tx, { actor, body, now }, found: Scanned) => {
      const terms = { actorId: actor.id, leeway: leewayOf(actor, body.override), now };
      const loan = await renew(tx, await getOpenLoan(tx, found, now), terms);
      return { value: loan, subjects: [loan.memberId], event: { memberId: loan.memberId } };
    },
    ({ body, now }) => findReturned(read, scanner, body, now),
  );
}
