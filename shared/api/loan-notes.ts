import { Type } from '@sinclair/typebox';
import { PAGING, PageOf } from './paging.ts';
import { defineRoutes } from './route.ts';
import { Created, Id, Instant, Nullable, Text } from './schemas.ts';

export const Note = Type.Object({
  id: Id,
  loanId: Id,
  authorId: Nullable(Id),
  text: Type.String(),
  createdAt: Instant,
});

export const LOAN_NOTE_ROUTES = defineRoutes({
  'GET /loans/:id/notes': {
    access: 'member',
    summary: 'List the notes on a loan',
    query: Type.Object(PAGING),
    responses: { 200: PageOf(Note) },
    refusals: ['LOAN_NOT_FOUND'],
  },
  'GET /loans/:id/notes/:noteId': {
    access: 'member',
    summary: 'Get a note',
    params: Type.Object({ id: Id, noteId: Id }),
    responses: { 200: Note },
    refusals: ['LOAN_NOT_FOUND'],
  },
  'POST /loans/:id/notes': {
    access: 'member',
    summary: 'Add a note to a loan',
    body: Type.Object({ text: Text(10_000) }),
    responses: { 201: Created },
    creates: Note,
    refusals: ['LOAN_NOT_FOUND', 'TOO_MANY_NOTES'],
  },
});
