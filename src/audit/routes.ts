import type { Static } from '@sinclair/typebox';
import { hasAccess } from '../../shared/api/access.ts';
import type { AuditFilter } from '../../shared/api/audit.ts';
import { ROUTES } from '../../shared/api/routes.ts';
import type { RouteName } from '../../shared/api/types.ts';
import type { Db } from '../db/db.ts';
import type { Api } from '../http/api.ts';
import { type CallOf, pathOf } from '../http/call.ts';
import { page } from '../http/paging.ts';
import type { AnyResult } from '../http/result.ts';
import { assertInOrder } from '../time/ranges.ts';
import { recordActions } from './record.ts';

const inUtc = (instant: string) => new Date(instant).toISOString();

function selectEntries(
  db: Db,
  { actorId, memberId, action, from, before }: Static<typeof AuditFilter>,
) {
  // `before` is not in the range, whose last instant is the one before it.
  if (from && before) assertInOrder('from', Date.parse(from), Date.parse(before) - 1);
  let query = db
    .selectFrom('audit_log')
    .leftJoin('members as actor', (join) =>
      join.onRef('actor.id', '=', 'actor_id').on('actor.erased_at', 'is', null),
    )
    .leftJoin('members as member', (join) =>
      join.onRef('member.id', '=', 'member_id').on('member.erased_at', 'is', null),
    )
    .select(['audit_log.id', 'at', 'actor_id as actorId', 'actor.name as actorName', 'action'])
    .select(['target', 'member_id as memberId', 'member.name as memberName'])
    .select(['loan_id as loanId', 'book_id as bookId', 'details']);
  if (actorId) query = query.where('actor_id', '=', actorId);
  if (memberId) query = query.where('member_id', '=', memberId);
  if (action) query = query.where('action', '=', action);
  if (from) query = query.where('at', '>=', inUtc(from));
  if (before) query = query.where('at', '<', inUtc(before));
  return query;
}

/** Logs a write that staff or a helper made, with what its handler says that it was about. */
async function recordWrite(tx: Db, name: RouteName, call: CallOf, result: AnyResult) {
  const { actor, now } = call;
  if (!hasAccess(actor, 'desk')) return;
  const target = result.location ?? pathOf(name, call);
  await recordActions(tx, [{ at: now, actorId: actor.id, action: name, target, ...result.event }]);
}

const SUMMARIES = new Map(Object.entries(ROUTES).map(([name, { summary }]) => [name, summary]));

export function auditRoutes(api: Api) {
  api.onWrite(recordWrite);

  api.read('GET /audit', async (db, { query }) => {
    const { items, next } = await page(selectEntries(db, query), query, {
      id: 'audit_log.id',
      text: { column: 'at', field: 'at' },
      descending: true,
    });
    const entries = items.map((entry) => ({
      ...entry,
      summary: SUMMARIES.get(entry.action) ?? entry.action,
      details: entry.details === null ? null : JSON.parse(entry.details),
    }));
    return { items: entries, next };
  });
}
