import type { Api } from '../../http/api.ts';
import { channelOf } from '../commands.ts';
import { getShelf } from './shelf.ts';
import { undoOwnCancellation } from './undo-cancel.ts';
import { undoOwnReturn } from './undo-return.ts';

export function shelfRoutes(api: Api) {
  api.read('GET /me/shelf', (db, { actor, now }) => getShelf(db, actor, now));

  // As a command it is not logged, so the audit log does not tell what a helper reads.
  api.command(
    'POST /loans/:id/undo-return',
    { run: undoOwnReturn },
    {
      toCommand: async ({ actor, params, now }) => ({
        channel: channelOf(actor),
        actorId: actor.id,
        now,
        loanId: params.id,
      }),
      present: (loan) => ({ value: loan, subjects: [loan.memberId] }),
    },
  );

  api.write('POST /holds/:id/undo-cancel', async (tx, { actor, params, now }) => {
    const hold = await undoOwnCancellation(tx, params.id, actor.id, now);
    return { value: hold, subjects: [actor.id], event: { memberId: actor.id } };
  });
}
