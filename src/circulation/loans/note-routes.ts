import { Type } from '@sinclair/typebox';
import type { Db } from '../../db/db.ts';
import type { Api } from '../../http/api.ts';
import { PAGING, PageOf, page } from '../../http/paging.ts';
import { orRefuse, Problem } from '../../http/problem.ts';
import { createdFor } from '../../http/responses.ts';
import { ById, Created, Id, Instant, Nullable, Text } from '../../http/schemas.ts';
import { getLoan } from './loan.ts';

const MAX_NOTES_PER_LOAN = 100;

export const Note = Type.Object({
  id: Id,
  loanId: Id,
  authorId: Nullable(Id),
  text: Type.String(),
  createdAt: Instant,
});

const selectNotes = (db: Db, loanId: number) =>
  db
    .selectFrom('loan_notes')
    .select(['id', 'loan_id as loanId', 'author_id as authorId', 'text', 'created_at as createdAt'])
    .where('loan_id', '=', loanId);

const getNote = async (db: Db, loanId: number, id: number) =>
  orRefuse(await selectNotes(db, loanId).where('id', '=', id).executeTakeFirst(), 'NOT_FOUND');

async function assertRoomForNote(tx: Db, loanId: number) {
  const lastAllowed = selectNotes(tx, loanId)
    .limit(1)
    .offset(MAX_NOTES_PER_LOAN - 1);
  if (!(await lastAllowed.executeTakeFirst())) return;
  throw new Problem('TOO_MANY_NOTES', { detail: `A loan takes ${MAX_NOTES_PER_LOAN} notes.` });
}

export function noteRoutes(api: Api) {
  const onLoan = { access: 'member', params: ById, refusals: ['LOAN_NOT_FOUND'] } as const;

  api.read(
    {
      ...onLoan,
      route: 'GET /loans/:id/notes',
      summary: 'List the notes on a loan',
      query: Type.Object(PAGING),
      responses: { 200: PageOf(Note) },
    },
    async (db, call) => {
      const { params, query } = call;
      await getLoan(db, call);
      return page(selectNotes(db, params.id), query, { id: 'id' });
    },
  );

  api.read(
    {
      ...onLoan,
      route: 'GET /loans/:id/notes/:noteId',
      summary: 'Get a note',
      params: Type.Object({ id: Id, noteId: Id }),
      responses: { 200: Note },
    },
    async (db, call) => {
      const { params } = call;
      await getLoan(db, call);
      return getNote(db, params.id, params.noteId);
    },
  );

  api.write(
    {
      ...onLoan,
      route: 'POST /loans/:id/notes',
      summary: 'Add a note to a loan',
      body: Type.Object({ text: Text(10_000) }),
      responses: { 201: Created },
      refusals: ['LOAN_NOT_FOUND', 'TOO_MANY_NOTES'],
    },
    async (tx, call) => {
      const { actor, params, body, now } = call;
      // Waits out another note, and an erasure of the borrower, which would leave this one behind.
      const row = tx.selectFrom('loans').select('id').where('id', '=', params.id);
      await row.$call(tx.locking('no key update')).execute();
      const loan = await getLoan(tx, call);
      await assertRoomForNote(tx, loan.id);
      const { id } = await tx
        .insertInto('loan_notes')
        .values({
          loan_id: loan.id,
          author_id: actor.id,
          text: body.text,
          created_at: now.toISOString(),
        })
        .returning('id')
        .executeTakeFirstOrThrow();
      return createdFor(call, `/loans/${loan.id}/notes`, id, () => getNote(tx, loan.id, id), [
        actor.id,
        loan.memberId ?? actor.id,
      ]);
    },
  );
}
