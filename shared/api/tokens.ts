import { Type } from '@sinclair/typebox';
import { ROLES } from './access.ts';
import { PAGING, PageOf } from './paging.ts';
import { defineRoutes } from './route.ts';
import { Id, Instant, MaybeText, Nullable, OneOf, Text } from './schemas.ts';

export const Token = Type.Object({
  id: Id,
  name: MaybeText,
  memberId: Id,
  memberName: Type.String(),
  role: OneOf(ROLES),
  createdAt: Nullable(Instant),
  expiresAt: Nullable(Instant),
});

export const TOKEN_ROUTES = defineRoutes({
  'GET /tokens': {
    access: 'admin',
    summary: 'List bearer tokens, without their secrets',
    query: Type.Object(PAGING),
    responses: { 200: PageOf(Token) },
  },
  'POST /tokens': {
    access: 'admin',
    summary: "Make a bearer token with a member's rights, shown this once",
    body: Type.Object({
      name: Text(100),
      memberId: Type.Optional(Id),
      days: Type.Optional(Nullable(Type.Integer({ minimum: 1, maximum: 3650 }))),
    }),
    responses: { 201: Type.Object({ id: Id, token: Type.String() }) },
    refusals: ['MEMBER_NOT_FOUND'],
  },
  'DELETE /tokens/:id': {
    access: 'admin',
    summary: 'End a bearer token',
    responses: { 204: null },
    refusals: ['TOKEN_NOT_FOUND'],
  },
});
