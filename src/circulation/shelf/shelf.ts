import type { Actor } from '../../../shared/api/access.ts';
import type { Shelf } from '../../../shared/api/shelf.ts';
import { readyHold } from '../../catalogue/book-status.ts';
import { idsOf } from '../../db/by-id.ts';
import type { Db } from '../../db/db.ts';
import { readSettings } from '../../settings/library.ts';
import { DAY_MS } from '../../time/days.ts';
import { channelOf } from '../commands.ts';
import { copiesOfTitles } from '../copies.ts';
import { selectHolds } from '../holds/hold.ts';
import { findQueues } from '../holds/queue.ts';
import { findDeskLoans, isUnwitnessed } from '../loans/desk-loans.ts';
import { selectLoans, showLoans } from '../loans/loan.ts';
import { readPolicy, termsFor } from '../rules/policy.ts';
import { getAccount } from '../standing.ts';
import { whyCancellationStands, whyReturnStands } from './undo-rules.ts';

/** A page that stays open goes on showing what became of its rows. */
const ENDED_SHOWN_MS = DAY_MS;
/** Far more than one person holds. */
const MAX_LISTED = 1000;

const earliestEnd = (now: Date) => new Date(now.getTime() - ENDED_SHOWN_MS).toISOString();

async function findLoans(db: Db, actor: Actor, now: Date): Promise<Shelf['loans']> {
  const rows = await selectLoans(db)
    .select(['cover_id as coverId', 'return_channel as returnChannel', readyHold.as('holdId')])
    .where('loans.member_id', '=', actor.id)
    .where((eb) => eb('returned_at', 'is', null).or('returned_at', '>', earliestEnd(now)))
    .orderBy('due_on')
    .orderBy('loans.id')
    .limit(MAX_LISTED)
    .execute();
  const origin = { channel: channelOf(actor), now };
  const settings = await readSettings(db);
  const deskLoans = await findDeskLoans(
    db,
    isUnwitnessed(settings, origin.channel) ? idsOf(rows) : [],
  );
  const toHandIn = rows.filter(({ returnChannel }) => isUnwitnessed(settings, returnChannel));
  const queues = await findQueues(
    db,
    toHandIn.map(({ titleId }) => titleId),
  );
  const awaited = idsOf(
    toHandIn.filter(({ titleId }) =>
      queues.get(titleId)?.some(({ memberId }) => memberId !== actor.id),
    ),
  );
  const isDeskOnly = origin.channel === 'self-service' && !settings.selfService;
  return (await showLoans(db, rows, now)).map(({ returnChannel, holdId, ...loan }) => ({
    ...loan,
    canUndo: !whyReturnStands({ ...loan, returnChannel }, origin),
    isWanted: holdId !== null || awaited.includes(loan.id),
    returnAtDesk: isDeskOnly || deskLoans.has(loan.id),
  }));
}

async function findHolds(db: Db, memberId: number, category: string | null, now: Date) {
  const rows = await selectHolds(db)
    .select(['cover_id as coverId', 'cancelled_by as cancelledBy', 'holds.loan_id as loanId'])
    .select(['books.location', 'books.call_number as callNumber'])
    .where('member_id', '=', memberId)
    .where((eb) => eb('ended_at', 'is', null).or('ended_at', '>', earliestEnd(now)))
    .orderBy('holds.id')
    .limit(MAX_LISTED)
    .execute();
  const policy = await readPolicy(db);
  const titleIds = rows.map(({ titleId }) => titleId);
  const lendable = (await copiesOfTitles(db, titleIds)).filter(
    ({ state, type }) => state === 'circulating' && !termsFor(policy, category, type).referenceOnly,
  );
  return rows.map(({ cancelledBy, ...hold }) => ({
    ...hold,
    canUndo: !whyCancellationStands({ ...hold, cancelledBy }, now),
    hasCopy: lendable.some(({ titleId }) => titleId === hold.titleId),
  }));
}

/** All that a member's own screens show, in one answer, so that they change in one step. */
export async function getShelf(db: Db, actor: Actor, now: Date): Promise<Shelf> {
  const { standing } = await getAccount(db, actor.id, now);
  const { category, blockReason } = await db
    .selectFrom('members')
    .select(['category', 'block_reason as blockReason'])
    .where('id', '=', actor.id)
    .executeTakeFirstOrThrow();
  const holds = await findHolds(db, actor.id, category, now);
  return { standing, blockReason, holds, loans: await findLoans(db, actor, now) };
}
