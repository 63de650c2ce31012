import { type Static, Type } from '@sinclair/typebox';
import { OpenLoan } from '../circulation/loans/open-loans.ts';
import { IMPORT_KINDS, IMPORT_STATUSES } from '../db/tables/transfer.ts';
import { FORMATS, SEPARATORS } from '../files/format.ts';
import { DATE_ORDERS } from '../files/tables/dates.ts';
import { Day, Id, Instant, MaybeText, Nullable, OneOf } from '../http/schemas.ts';
import { PROBLEM_CODES } from './problems.ts';

const Count = (description: string) => Type.Integer({ description });
const Label = Type.String({ maxLength: 200 });

export const ImportOptions = Type.Partial(
  Type.Object({
    encoding: Type.String({ maxLength: 40 }),
    separator: OneOf(SEPARATORS),
    sheet: Label,
    headerRow: Type.Integer({ minimum: 0, description: '0 where the file has no header' }),
    columns: Type.Record(Type.String(), Nullable(Label), {
      description: 'Corrections: a field, or null for none, by heading or by column number',
    }),
    dateOrder: OneOf(DATE_ORDERS),
    namesakes: Type.Record(Type.String(), Nullable(Id), {
      description: 'By row number: the member whom the row means, or null for a newcomer',
    }),
    overwrite: Type.Boolean({ description: "The file's details replace the catalogue's" }),
  }),
  { additionalProperties: false },
);
export type ImportOptions = Static<typeof ImportOptions>;

const Layout = Type.Object({
  format: OneOf(FORMATS),
  encoding: Type.Optional(Type.String()),
  separator: Type.Optional(Type.String()),
  sheet: Type.Optional(Type.String()),
  sheets: Type.Array(Type.String()),
  headerRow: Type.Integer(),
  columns: Type.Array(
    Type.Object({ heading: Type.String(), field: MaybeText, examples: Type.Array(Type.String()) }),
  ),
  fields: Type.Array(Type.String(), { description: 'What a column can be' }),
});
export type Layout = Static<typeof Layout>;

export const Person = Type.Object({
  name: Type.String(),
  grade: MaybeText,
  group: MaybeText,
  number: Nullable(Type.Integer()),
});
export const KnownPerson = Type.Object({ id: Id, card: Type.String(), ...Person.properties });

const Question = Type.Union([
  Type.Object({ about: Type.Literal('columns'), missing: Type.Array(Type.String()) }),
  Type.Object({ about: Type.Literal('sheet'), choices: Type.Array(Type.String()) }),
  Type.Object({
    about: Type.Literal('dateOrder'),
    row: Type.Integer(),
    value: Type.String(),
    choices: Type.Array(Type.Object({ order: OneOf(DATE_ORDERS), day: Nullable(Day) })),
  }),
  Type.Object({
    about: Type.Literal('namesakes'),
    row: Type.Integer(),
    person: Person,
    choices: Type.Array(KnownPerson),
  }),
]);
export type Question = Static<typeof Question>;

const Counts = Type.Object({
  records: Count('Rows that are not empty, or MARC records: added + updated + skipped'),
  added: Count('Records that added something'),
  updated: Count('Records that only changed something'),
  skipped: Count('Records that changed nothing'),
  titles: Count('Titles added'),
  books: Count('Books added'),
  generated: Count('Barcodes or cards made up for books or members that had none'),
  absent: Count('Members whom the roster does not list'),
  retired: Count('Absent members who were retired'),
  kept: Count('What an undo left in place, because it has been used or edited since'),
});
export type Counts = Static<typeof Counts>;

const Report = Type.Object({
  progress: Type.Number({ minimum: 0, maximum: 1 }),
  layout: Nullable(Layout),
  questions: Type.Array(Question),
  counts: Counts,
  problemCounts: Type.Record(Type.String(), Type.Integer(), { description: 'By code' }),
  failure: Nullable(Type.Object({ code: Type.String(), detail: Type.String() })),
});
export type Report = Static<typeof Report>;

export const Import = Type.Object({
  id: Id,
  kind: OneOf(IMPORT_KINDS),
  fileName: Type.String(),
  status: OneOf(IMPORT_STATUSES),
  createdAt: Instant,
  startedAt: Nullable(Instant),
  options: ImportOptions,
  ...Report.properties,
});

export const ShownProblem = Type.Object({
  id: Id,
  row: Type.Integer({ description: 'As a spreadsheet numbers it, or the nth MARC record' }),
  result: OneOf(['added', 'updated', 'skipped']),
  code: OneOf(PROBLEM_CODES),
  value: Type.String(),
  message: Type.String(),
});

export const Absentee = Type.Object({
  ...KnownPerson.properties,
  loans: Type.Array(OpenLoan),
});
