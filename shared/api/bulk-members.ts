import { type Static, Type } from '@sinclair/typebox';
import { OpenLoan } from './loans.ts';
import { MemberFields, MemberFilter, ROLL_WITH_LEAVERS } from './members.ts';
import { defineRoutes } from './route.ts';
import { Id } from './schemas.ts';

/** More than the largest school moves up at once. */
export const MAX_MEMBERS = 5000;

/** A field that is mistyped must not widen the choice to everyone. */
const STRICT = { additionalProperties: false, minProperties: 1 };

const Step = Type.Object({
  who: Type.Object(
    { ids: Type.Optional(Type.Array(Id, { maxItems: MAX_MEMBERS })), ...MemberFilter.properties },
    { ...STRICT, description: 'Members by id, or by a filter, which never picks staff' },
  ),
  set: Type.Object(
    {
      ...Type.Pick(MemberFields, [
        'grade',
        'group',
        'category',
        'expiresOn',
        'blocked',
        'blockReason',
      ]).properties,
      number: Type.Optional(Type.Null()),
      retired: Type.Optional(Type.Boolean()),
    },
    STRICT,
  ),
});

export const Steps = Type.Array(Step, { minItems: 1, maxItems: 200 });

export type Steps = Static<typeof Steps>;

export const BulkPreview = Type.Object({
  version: Type.String({ description: 'Send it with the change, to change just these members' }),
  count: Type.Integer(),
  withLoans: Type.Integer(),
  members: Type.Array(
    Type.Object({
      memberId: Id,
      ...ROLL_WITH_LEAVERS,
      looksLikeTeacher: Type.Boolean({ description: 'Going by their category or name' }),
      step: Type.Integer(),
      loans: Type.Array(OpenLoan),
    }),
  ),
});

export const BULK_MEMBER_ROUTES = defineRoutes({
  'POST /members/bulk/preview': {
    access: 'staff',
    summary: 'See whom a change to many members would reach, and their open loans',
    body: Type.Object({ steps: Steps }),
    responses: { 200: BulkPreview },
    refusals: ['MEMBER_NOT_FOUND', 'TOO_MANY_MEMBERS'],
  },
  'POST /members/bulk': {
    access: 'staff',
    summary: 'Move, block, retire or restore many members',
    body: Type.Object({
      steps: Steps,
      version: Type.Optional(Type.String({ maxLength: 100 })),
      except: Type.Optional(
        Type.Array(Id, { maxItems: MAX_MEMBERS, description: 'Members to leave as they are' }),
      ),
    }),
    responses: { 200: Type.Object({ count: Type.Integer() }) },
    refusals: ['MEMBER_NOT_FOUND', 'TOO_MANY_MEMBERS', 'LAST_ADMIN', 'PRECONDITION_FAILED'],
  },
});
