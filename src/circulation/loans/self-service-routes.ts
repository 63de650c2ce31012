import assert from 'node:assert';
import type { Static } from '@sinclair/typebox';
import type { Actor } from '../../../shared/api/access.ts';
import type { Borrow } from '../../../shared/api/loans.ts';
import { batchedLookup } from '../../db/batched-lookup.ts';
import { invalid } from '../../errors/problem.ts';
import { isRefused, type Refused, refused } from '../../errors/refused.ts';
import type { Api } from '../../http/api.ts';
import { readSettings } from '../../settings/library.ts';
import { channelOf, type Item } from '../commands.ts';
import type { Scanner } from '../desk/scanner.ts';
import { overridesOf, TAKE_OVER } from '../overrides.ts';
import type { Circulation } from '../service.ts';
import { findParties, maySee } from './loan.ts';
import { presentNewLoan, presentRenewal } from './presenters.ts';

export function selfServiceRoutes(api: Api, circulation: Circulation, scanner: Scanner) {
  const { read } = api.services.database;
  const partiesOf = batchedLookup((ids: number[]) => findParties(read, ids));

  async function findItem(actor: Actor, body: Static<typeof Borrow>): Promise<Item | Refused> {
    const { bookId, barcode, titleId, isbn } = body;
    if (bookId !== undefined) return { kind: 'copy', bookId };
    if (barcode === undefined && titleId !== undefined) return { kind: 'title', titleId };
    const code = barcode ?? isbn;
    if (code === undefined) throw invalid('bookId', 'required');
    const item = await scanner.item(code, titleId);
    if (!isRefused(item) || channelOf(actor) === 'desk') return item;
    // A better scan would not help.
    return (await readSettings(read)).selfService ? item : refused('SELF_SERVICE_OFF');
  }

  async function findOwnLoan(actor: Actor, loanId: number, now: Date) {
    const loan = await partiesOf(loanId);
    if (!loan || !maySee(actor, loan)) return refused('LOAN_NOT_FOUND');
    return { channel: channelOf(actor), actorId: actor.id, now, loanId, bookId: loan.bookId };
  }

  api.command('POST /loans', circulation.lend, {
    async toCommand({ actor, body, now }) {
      const item = await findItem(actor, body);
      if (isRefused(item)) return item;
      const overrides = { asked: body.takeOver ? TAKE_OVER : [], allowed: TAKE_OVER };
      const channel = channelOf(actor);
      return { channel, actorId: actor.id, now, memberId: actor.id, item, overrides };
    },
    present(result, { now }, tx) {
      assert(result.kind !== 'under-review');
      return result.kind === 'lent' ? presentNewLoan(tx, result, now) : result;
    },
  });

  api.command('POST /loans/:id/return', circulation.return, {
    toCommand: ({ actor, params, now }) => findOwnLoan(actor, params.id, now),
    present(result, { actor }) {
      if (result.kind === 'refused') return result;
      assert(result.kind === 'returned' && result.loan);
      const { id: loanId, bookId, memberId } = result.loan;
      // Staff who end someone else's loan without the copy in hand are logged.
      const event = { target: `/loans/${loanId}`, loanId, bookId, memberId };
      return { value: result.loan, subjects: [memberId], ...(memberId !== actor.id && { event }) };
    },
  });

  api.command('POST /loans/:id/renew', circulation.renew, {
    async toCommand({ actor, params, body, now }) {
      const loan = await findOwnLoan(actor, params.id, now);
      return isRefused(loan) ? loan : { ...loan, overrides: overridesOf(actor, body.override) };
    },
    present(result, { params }) {
      const shown = presentRenewal(result);
      return isRefused(shown) ? shown : { ...shown, event: { loanId: params.id, ...shown.event } };
    },
  });
}
