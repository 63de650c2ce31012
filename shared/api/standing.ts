import { Type } from '@sinclair/typebox';
import { STANDING_REFUSALS } from './obstacles.ts';
import { defineRoutes } from './route.ts';
import { Day, Nullable, OneOf } from './schemas.ts';

export const Standing = Type.Object({
  loans: Type.Integer(),
  maxLoans: Nullable(Type.Integer()),
  overdue: Type.Integer(),
  holds: Type.Integer(),
  suspendedUntil: Nullable(Day),
  obstacles: Type.Array(OneOf([...STANDING_REFUSALS, 'LOAN_LIMIT_REACHED']), {
    description: 'What a loan would be refused for just now',
  }),
});

export const STANDING_ROUTES = defineRoutes({
  'GET /members/:id/standing': {
    access: 'member',
    summary: 'Tell whether a member may borrow: you or, at the desk, anyone',
    responses: { 200: Standing },
    refusals: ['MEMBER_NOT_FOUND'],
  },
  'DELETE /members/:id/suspension': {
    access: 'staff',
    summary: "Lift a member's suspension for late returns",
    responses: { 204: null },
    refusals: ['MEMBER_NOT_FOUND'],
  },
});
