import { type Static, Type } from '@sinclair/typebox';
import { OpenLoan } from './loans.ts';
import { ROLL_FIELDS, ROLL_WITH_LEAVERS } from './members.ts';
import { defineRoutes } from './route.ts';
import { Created, Id, Instant, MaybeText, Nullable, Text } from './schemas.ts';

/** Members with a grade or a group. More than the largest school has. */
export const MAX_ROLL = 20_000;

const Ids = Type.Array(Id, { maxItems: MAX_ROLL });

export const SchoolYear = Type.Object({
  id: Id,
  startedAt: Instant,
  moved: Type.Integer(),
  retired: Type.Integer(),
  undoneAt: Nullable(Instant),
});

const ChangedSince = Type.Array(Type.Object({ id: Id, ...ROLL_WITH_LEAVERS }), {
  description: 'Those whose class, number, role or retirement has changed since. Undo leaves them',
});

const LeaversWithBooks = Type.Array(
  Type.Object({ id: Id, ...ROLL_WITH_LEAVERS, loans: Type.Array(OpenLoan) }),
  { description: 'Its leavers who still have books, whether overdue or not' },
);

export const Roll = Type.Object({
  version: Type.String({ description: 'Send it with the new year' }),
  recent: Nullable(
    Type.Object({
      ...SchoolYear.properties,
      changedSince: ChangedSince,
      leaversWithBooks: LeaversWithBooks,
    }),
  ),
  members: Type.Array(
    Type.Object({
      id: Id,
      ...ROLL_FIELDS,
      category: MaybeText,
      isStaff: Type.Boolean({ description: 'A librarian or an admin, who never moves' }),
      isPupil: Type.Boolean({ description: 'A guess, for the librarian to correct' }),
      loans: Type.Array(OpenLoan),
    }),
  ),
});

export type Roll = Static<typeof Roll>;

export const NewYear = Type.Object({
  version: Type.String({ maxLength: 100, description: 'Of the roll that the plan was made from' }),
  moves: Type.Array(
    Type.Object({ ids: Ids, grade: Nullable(Text(100)), group: Nullable(Text(100)) }),
    { maxItems: 2000 },
  ),
  leavers: Ids,
  keepNumbers: Type.Optional(Type.Boolean({ description: 'By default, a move clears the number' })),
  after: Type.Optional({ ...Id, description: 'The recent new year, to start another on purpose' }),
});

export type NewYear = Static<typeof NewYear>;

export const UndoneYear = Type.Object({
  restored: Type.Integer(),
  changedSince: ChangedSince,
  erased: Type.Integer(),
  holdsReopened: Type.Integer(),
  holdsNotReopened: Type.Integer(),
});

export const SCHOOL_YEAR_ROUTES = defineRoutes({
  'GET /school-years/roll': {
    access: 'staff',
    summary: 'List everyone in a class, to plan a new school year',
    responses: { 200: Roll },
    refusals: ['TOO_MANY_MEMBERS'],
  },
  'POST /school-years': {
    access: 'staff',
    summary: 'Start a new school year: move pupils up and retire the leavers',
    body: NewYear,
    responses: { 201: Created },
    creates: SchoolYear,
    refusals: ['SCHOOL_YEAR_STARTED', 'PRECONDITION_FAILED', 'TOO_MANY_MEMBERS'],
  },
  'GET /school-years/:id': {
    access: 'staff',
    summary: 'Get when a new school year was started, and how many it changed',
    responses: { 200: SchoolYear },
    refusals: ['SCHOOL_YEAR_NOT_FOUND'],
  },
  'POST /school-years/:id/undo': {
    access: 'staff',
    summary: 'Undo the latest new school year',
    responses: { 200: UndoneYear },
    refusals: ['SCHOOL_YEAR_NOT_FOUND', 'CANNOT_UNDO'],
  },
});
