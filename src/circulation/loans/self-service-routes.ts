import type { Static } from '@sinclair/typebox';
import { isStaff } from '../../../shared/api/access.ts';
import type { Borrow, Loan } from '../../../shared/api/loans.ts';
import { batchedLookup } from '../../db/batched-lookup.ts';
import { type Params, prepared } from '../../db/prepared.ts';
import { invalid } from '../../errors/problem.ts';
import type { Api } from '../../http/api.ts';
import { wantsRepresentation } from '../../http/responses.ts';
import { byId } from '../borrowers.ts';
import type { Scanner } from '../desk/scanner.ts';
import type { Ids } from '../locks.ts';
import { leewayOf, TAKE_OVER } from '../obstacles.ts';
import { getLoan, maySee } from './loan.ts';
import type { Lendings, Returned } from './operations.ts';
import { renew } from './renew.ts';
import { resource } from './responses.ts';

const selectParties = prepared((db, param: Params<Ids>) =>
  db
    .selectFrom('loans')
    .select(['id', 'book_id as bookId', 'member_id as memberId'])
    .where(db.oneOf('id', param('ids'))),
);

const showLoanAlone = ({ loan }: Returned) => resource(loan as Loan);

export function selfServiceRoutes(api: Api, lendings: Lendings, scanner: Scanner) {
  const findParties = batchedLookup(async (ids: number[]) => {
    const loans = byId(await selectParties(api.services.database.read, { ids }));
    return ids.map((id) => loans.get(id));
  });

  function findWanted({ barcode, isbn, titleId }: Static<typeof Borrow>) {
    if (barcode !== undefined) return scanner.toLend(barcode, titleId);
    if (titleId !== undefined) return { bookId: undefined, titleId };
    if (isbn !== undefined) return scanner.toLend(isbn);
    throw invalid('bookId', 'required');
  }

  api.command('POST /loans', lendings.lend, async (call) => {
    const { actor, body, now } = call;
    return {
      memberId: actor.id,
      actorId: actor.id,
      bookId: body.bookId,
      isSelfService: !isStaff(actor),
      leeway: { asked: body.takeOver ? TAKE_OVER : [], allowed: TAKE_OVER },
      now,
      show: wantsRepresentation(call) ? resource : undefined,
      ...(body.bookId === undefined && (await findWanted(body))),
    };
  });

  api.command('POST /loans/:id/return', lendings.takeBack, async ({ actor, params, now }) => {
    const loan = await findParties(params.id);
    return {
      bookId: loan && maySee(actor, loan) ? loan.bookId : undefined,
      noBook: { refused: 'LOAN_NOT_FOUND' as const },
      loanId: params.id,
      isSelfService: !isStaff(actor),
      auditedActorId: loan?.memberId === actor.id ? undefined : actor.id,
      now,
      show: showLoanAlone,
    };
  });

  api.write('POST /loans/:id/renew', async (tx, call) => {
    const { actor, body, now } = call;
    const terms = { actorId: actor.id, leeway: leewayOf(actor, body.override), now };
    const loan = await renew(tx, await getLoan(tx, call), terms);
    return {
      value: loan,
      subjects: [loan.memberId],
      event: { loanId: loan.id, memberId: loan.memberId },
    };
  });
}
