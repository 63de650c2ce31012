import { Type } from '@sinclair/typebox';
import { PAGING, PageOf } from './paging.ts';
import { defineRoutes } from './route.ts';
import { Id, Instant, MaybeText, Nullable } from './schemas.ts';

export const AuditFilter = Type.Object({
  actorId: Type.Optional(Id),
  memberId: Type.Optional(Id),
  action: Type.Optional(Type.String({ maxLength: 200 })),
  from: Type.Optional(Instant),
  before: Type.Optional(Instant),
  ...PAGING,
});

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

export const AUDIT_ROUTES = defineRoutes({
  'GET /audit': {
    access: 'admin',
    summary: 'List what staff and helpers did, newest first',
    query: AuditFilter,
    responses: { 200: PageOf(AuditEntry) },
  },
});
