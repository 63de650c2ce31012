import { Type } from '@sinclair/typebox';
import { Code } from '../../codes/scanning.ts';
import type { Api } from '../../http/api.ts';
import { invalid, Problem } from '../../http/problem.ts';
import { json, resource, wantsRepresentation } from '../../http/responses.ts';
import { isStaff } from '../../http/route.ts';
import { Created, Id, Nullable, OneOf } from '../../http/schemas.ts';
import { ReportDay } from '../../time/day-starts.ts';
import { Hold } from '../holds/hold.ts';
import { LEND_REFUSALS } from '../loans/lend-rules.ts';
import { Loan } from '../loans/loan.ts';
import type { Lendings, Returned } from '../loans/operations.ts';
import { RENEWAL_REFUSALS, renew } from '../loans/renew.ts';
import { leewayOf, Override } from '../obstacles.ts';
import { NearDay } from '../rules/rule.ts';
import { doubtBorrower, Unchecked } from './borrower-doubt.ts';
import { noLaterThan, ScanTime, timingOf } from './scan-time.ts';
import { findReturned, getOpenLoan, SCAN_REFUSALS, type Scanned } from './scanned-loan.ts';
import type { Scanner } from './scanner.ts';

const Barcode = { ...Code, description: "A book's label or, where it has none, its ISBN" };
const WhichTitle = Type.Optional({ ...Id, description: 'Which of the titles with that ISBN' });
const WhoseCopy = Type.Optional({ ...Code, description: 'Whose copy an ISBN stands for' });

export const UnderReview = Type.Object(
  { reviewId: Id },
  { description: 'The book has a later scan, so this one changed nothing and waits for staff.' },
);

export const DeskReturn = Type.Object({
  loan: Nullable(Loan),
  hold: Nullable({ ...Hold, description: 'The book goes to the hold shelf' }),
  notice: Type.Optional({
    ...OneOf(['found', 'damaged', 'withdrawn']),
    description: 'The book was marked lost, and is no longer; or it is not for the shelves',
  }),
});

const showReturn = (returned: Returned) => json(returned);

export function deskRoutes(api: Api, lendings: Lendings, scanner: Scanner) {
  const { read } = api.services.database;

  api.command(
    {
      route: 'POST /desk/checkouts',
      access: 'desk',
      summary: 'Lend a book at the desk',
      body: Type.Object({
        card: Code,
        barcode: Type.Optional(Barcode),
        titleId: WhichTitle,
        at: ScanTime,
        unchecked: Unchecked,
        override: Override,
        dueOn: Type.Optional({ ...NearDay, description: "Staff only: in place of the rules' day" }),
      }),
      responses: { 201: Created, 202: UnderReview },
      refusals: ['MEMBER_NOT_FOUND', 'BORROWER_UNCERTAIN', ...LEND_REFUSALS],
    },
    lendings.lend,
    async (call) => {
      const { card, barcode, titleId, override, dueOn, unchecked } = call.body;
      if (dueOn && !isStaff(call.actor)) throw new Problem('FORBIDDEN');
      if (barcode === undefined && titleId === undefined) throw invalid('barcode', 'is required');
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
    },
  );

  api.command(
    {
      route: 'POST /desk/returns',
      access: 'desk',
      summary: 'Take a book back at the desk',
      body: Type.Object({
        barcode: Barcode,
        titleId: WhichTitle,
        card: WhoseCopy,
        at: ScanTime,
        returnedOn: Type.Optional({
          ...ReportDay,
          description: 'Counts as returned at the end of this day',
        }),
      }),
      responses: { 200: DeskReturn, 202: UnderReview },
      refusals: SCAN_REFUSALS,
    },
    lendings.takeBack,
    async (call) => ({
      isSelfService: false,
      show: showReturn,
      ...(await noLaterThan(read, timingOf(call), call.body.returnedOn)),
      ...(await findReturned(read, scanner, call.body, call.now)),
    }),
  );

  api.write(
    {
      route: 'POST /desk/renewals',
      access: 'desk',
      summary: "Renew a book's loan at the desk",
      body: Type.Object({
        barcode: Barcode,
        titleId: WhichTitle,
        card: WhoseCopy,
        override: Override,
      }),
      responses: { 200: Loan },
      refusals: [...SCAN_REFUSALS, ...RENEWAL_REFUSALS],
    },
    async (tx, { actor, body, now }, found: Scanned) => {
      const terms = { actorId: actor.id, leeway: leewayOf(actor, body.override), now };
      return resource(await renew(tx, await getOpenLoan(tx, found, now), terms));
    },
    ({ body, now }) => findReturned(read, scanner, body, now),
  );
}
