import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { editRoutes, settingsRoutes } from './editing.ts';
import { PageOf } from './paging.ts';
import { defineRoutes } from './route.ts';
import { Created, Id, NearDay, Nullable, OptionalText } from './schemas.ts';

const field = <T extends TSchema>(schema: T, byDefault: Static<T>, description: string): T => ({
  ...schema,
  default: byDefault,
  description,
});

const Days = (minimum: number) => Type.Integer({ minimum, maximum: 3650 });

const Count = Type.Integer({ minimum: 0, maximum: 1_000_000 });

export const DefaultRule = Type.Object({
  loanDays: field(Days(0), 14, 'How long a loan or a renewal runs'),
  maxLoans: field(Nullable(Count), 50, 'Books out at once; null is no limit'),
  maxRenewals: field(Nullable(Count), 2, 'Renewals of one loan; null is no limit'),
  maxHolds: field(Nullable(Count), 10, 'Open holds at once; null is no limit'),
  holdDays: field(Days(1), 7, 'How long a ready hold is kept'),
  referenceOnly: field(Type.Boolean(), false, 'Not for loan'),
  termEndsOn: field(Nullable(NearDay), null, 'Until it has passed, nothing is due after this day'),
  dueAtTermEnd: field(Type.Boolean(), false, 'Loans run until `termEndsOn`, whatever `loanDays`'),
});

export type DefaultRule = Static<typeof DefaultRule>;

const inherited = <T extends TSchema>(schema: T) =>
  field(Nullable(schema), null, 'Null takes the value of the next wider rule');

const Exceptions = Type.Object({
  loanDays: inherited(Days(0)),
  maxLoans: inherited(Count),
  maxRenewals: inherited(Count),
  maxHolds: inherited(Count),
  holdDays: inherited(Days(1)),
  referenceOnly: inherited(Type.Boolean()),
  termEndsOn: inherited(NearDay),
  dueAtTermEnd: inherited(Type.Boolean()),
});

export const Rule = Type.Object({
  id: Id,
  category: Nullable(Type.String()),
  type: Nullable(Type.String()),
  ...Exceptions.properties,
});

export type Rule = Static<typeof Rule>;

export const RuleFields = Type.Object(
  { category: OptionalText(100), type: OptionalText(100), ...Exceptions.properties },
  { description: "Needs a member's `category`, a book's `type`, or both." },
);

export const RULE_ROUTES = defineRoutes({
  ...settingsRoutes('/rules/default', {
    noun: 'the default lending rule',
    access: 'admin',
    shown: DefaultRule,
    fields: DefaultRule,
  }),
  'GET /rules': {
    access: 'admin',
    summary: 'List the lending rules for categories of member and types of book',
    query: Type.Object({}),
    responses: { 200: PageOf(Rule) },
  },
  'GET /rules/:id': {
    access: 'admin',
    summary: 'Get a lending rule',
    responses: { 200: Rule },
    refusals: ['NOT_FOUND'],
  },
  'POST /rules': {
    access: 'admin',
    summary: 'Add a lending rule',
    body: RuleFields,
    responses: { 201: Created },
    creates: Rule,
    refusals: ['RULE_EXISTS', 'TOO_MANY_RULES'],
  },
  ...editRoutes('/rules/:id', {
    noun: 'a lending rule',
    access: 'admin',
    shown: Rule,
    fields: RuleFields,
    refusals: ['NOT_FOUND', 'RULE_EXISTS'],
  }),
  'DELETE /rules/:id': {
    access: 'admin',
    summary: 'Delete a lending rule',
    responses: { 204: null },
    refusals: ['NOT_FOUND'],
  },
});
