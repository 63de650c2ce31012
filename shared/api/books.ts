import { type Static, Type } from '@sinclair/typebox';
import {
  BOOK_STATUSES,
  CopyFields,
  FilterValue,
  MAX_COPIES,
  TITLE_NAME,
  TitleFields,
} from './catalogue-fields.ts';
import { editRoutes } from './editing.ts';
import { PAGING, PageOf } from './paging.ts';
import { defineRoutes } from './route.ts';
import { Code, Created, Id, Instant, MaybeText, Nullable, OneOf } from './schemas.ts';

export const BookFilters = Type.Object({
  titleId: Type.Optional(Id),
  barcode: Type.Optional(Code),
  status: Type.Optional(OneOf(BOOK_STATUSES)),
  type: FilterValue,
  location: FilterValue,
});

export const BookList = Type.Object({
  ...BookFilters.properties,
  sort: Type.Optional(OneOf(['oldest', 'newest'])),
  ...PAGING,
});

export const Book = Type.Object({
  id: Id,
  titleId: Id,
  ...TITLE_NAME,
  isbn: MaybeText,
  publisher: MaybeText,
  year: Nullable(Type.Integer()),
  language: MaybeText,
  subjects: MaybeText,
  barcode: Type.String(),
  callNumber: MaybeText,
  type: MaybeText,
  location: MaybeText,
  status: OneOf(BOOK_STATUSES),
  state: OneOf(['circulating', 'lost', 'damaged', 'withdrawn']),
  createdAt: Instant,
});

export type Book = Static<typeof Book>;

export const BookFields = Type.Object(
  {
    titleId: Type.Optional(Id),
    ...Type.Partial(TitleFields).properties,
    ...CopyFields.properties,
  },
  { description: "Needs `title` or `titleId`. The title's fields are shared by all its copies." },
);

export type BookFields = Static<typeof BookFields>;

export const Copies = Type.Object({
  ...Type.Omit(CopyFields, ['barcode']).properties,
  copies: Type.Optional(Type.Integer({ minimum: 1, maximum: MAX_COPIES })),
  barcodes: Type.Optional(
    Type.Array(Code, { maxItems: MAX_COPIES, description: 'Further copies get generated ones' }),
  ),
});

export type Copies = Static<typeof Copies>;

export const BOOK_ROUTES = defineRoutes({
  'GET /books': {
    access: 'member',
    summary: 'List books',
    query: BookList,
    responses: { 200: PageOf(Book) },
  },
  'GET /books/:id': {
    access: 'member',
    summary: 'Get a book',
    responses: { 200: Book },
    refusals: ['BOOK_NOT_FOUND'],
  },
  'POST /books': {
    access: 'staff',
    summary: 'Add a book, and its title where that is new',
    body: BookFields,
    responses: { 201: Created },
    creates: Book,
    refusals: ['TITLE_NOT_FOUND', 'BARCODE_TAKEN'],
  },
  ...editRoutes('/books/:id', {
    noun: 'a book',
    access: 'staff',
    shown: Book,
    fields: BookFields,
    refusals: ['BOOK_NOT_FOUND', 'TITLE_NOT_FOUND', 'BARCODE_TAKEN', 'BOOK_ON_HOLD_SHELF'],
  }),
  'DELETE /books/:id': {
    access: 'staff',
    summary: 'Delete a book; its past loans stay',
    responses: { 204: null },
    refusals: ['BOOK_NOT_FOUND', 'BOOK_ON_LOAN', 'BOOK_ON_HOLD_SHELF', 'PRECONDITION_FAILED'],
  },
});
