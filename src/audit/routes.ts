import { type Static, Type } from '@sinclair/typebox';
import type { Db } from '../db/db.ts';
import type { Api } from '../http/api.ts';
import { PAGING, PageOf, page } from '../http/paging.ts';
import { Id, Instant, MaybeText, Nullable } from '../http/schemas.ts';
import { recordWrite } from './writes.ts';

export const AuditEntry = Type.Object({
  id: Id,
  at: Instant,
  actorId: Nullable(Id),
  actorName: MaybeText,
  action: Type.String(),
  summary: Type.String({ description: 'The action in English' }),
  target: MaybeText,
  memberId: Nullable(Id),
  memberName: MaybeText,
  loanId: Nullable(Id),
  bookId: Nullable(Id),
  details: Nullable(Type.Record(Type.String(), Type.Unknown())),
});

const Filter = Type.Object({
  actorId: Type.Optional(Id),
  memberId: Type.Optional(Id),
  action: Type.Optional(Type.String({ maxLength: 200 })),
  from: Type.Optional(Instant),
  before: Type.Optional(Instant),
  ...PAGING,
});

const inUtc = (instant: string) => new Date(instant).toISOString();

function selectEntries(db: Db, { actorId, memberId, action, from, before }: Static<typeof Filter>) {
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

/** Comes first among the features, so that it learns the summary of every route. */
export function auditRoutes(api: Api) {
  const summaries = new Map<string, string>();
  api.app.addHook('onRoute', ({ config }) => {
    if (config?.route) summaries.set(config.route.route, config.route.summary);
  });
  api.onWrite(recordWrite);

  api.read(
    {
      route: 'GET /audit',
      access: 'admin',
      summary: 'List what staff and helpers did, newest first',
      query: Filter,
      responses: { 200: PageOf(AuditEntry) },
    },
    async (db, { query }) => {
      const { items, next } = await page(selectEntries(db, query), query, {
        id: 'audit_log.id',
        text: { column: 'at', field: 'at' },
        descending: true,
      });
      const entries = items.map((entry) => ({
        ...entry,
        summary: summaries.get(entry.action) ?? entry.action,
        details: entry.details === null ? null : JSON.parse(entry.details),
      }));
      return { items: entries, next };
    },
  );
}
