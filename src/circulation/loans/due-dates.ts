import { type Static, Type } from '@sinclair/typebox';
import { sql } from 'kysely';
import type { Db } from '../../db/db.ts';
import type { Api } from '../../http/api.ts';
import { invalid } from '../../http/problem.ts';
import { json } from '../../http/responses.ts';
import { Day, Id, Text } from '../../http/schemas.ts';
import { inGroup } from '../../members/filter.ts';
import { readSettings } from '../../settings/library.ts';
import { dayOf } from '../../time/days.ts';
import { openDayAfter } from '../calendar.ts';
import { lockBooks } from '../locks.ts';
import { NearDay } from '../rules/rule.ts';

/** As many as can move without holding up a checkout. */
const MAX_MOVED = 5000;

const Name = Type.Optional(Text(100));

const Move = Type.Object(
  {
    dueOn: { ...NearDay, description: 'The new due day; a closed one gives the next open day' },
    dueFrom: Type.Optional(NearDay),
    dueTo: Type.Optional(NearDay),
    memberId: Type.Optional(Id),
    category: Name,
    grade: Name,
    group: Name,
    type: Name,
    preview: Type.Optional(Type.Boolean({ description: 'Only count' })),
  },
  // A misspelt filter would move every loan in the library.
  { additionalProperties: false, description: 'Moves the open loans that match every filter.' },
);

export const Moved = Type.Object({
  dueOn: Day,
  moved: Type.Integer(),
  remaining: Type.Integer({ description: `Past ${MAX_MOVED}, ask again under a new key` }),
});

function selectMatching(db: Db, filter: Static<typeof Move>, dueOn: string) {
  let loans = db.selectFrom('loans').where('returned_at', 'is', null).where('due_on', '!=', dueOn);
  if (filter.dueFrom) loans = loans.where('due_on', '>=', filter.dueFrom);
  if (filter.dueTo) loans = loans.where('due_on', '<=', filter.dueTo);
  if (filter.memberId) loans = loans.where('member_id', '=', filter.memberId);
  if (filter.category ?? filter.grade ?? filter.group) {
    const members = db.selectFrom('members').select('members.id').where(inGroup(filter));
    loans = loans.where('member_id', 'in', members);
  }
  if (filter.type === undefined) return loans;
  return loans.where(sql`(select type from books where books.id = book_id)`, '=', filter.type);
}

/** Finds the loans outside any transaction, since there may be very many to look through. */
async function plan(db: Db, move: Static<typeof Move>) {
  const dueOn = openDayAfter(await readSettings(db), move.dueOn, 0);
  const matching = selectMatching(db, move, dueOn);
  const { total } = await matching
    .select(db.fn.countAll<number>().as('total'))
    .executeTakeFirstOrThrow();
  const loans = move.preview
    ? []
    : await matching.select(['id', 'book_id']).limit(MAX_MOVED).execute();
  return { dueOn, loans, remaining: total - loans.length };
}

export function dueDateRoutes(api: Api) {
  api.write(
    {
      route: 'POST /loans/due-dates',
      access: 'staff',
      summary: 'Move the due day of many open loans, as for an unplanned closure',
      body: Move,
      responses: { 200: Moved },
    },
    async (tx, { body, now }, { dueOn, loans, remaining }: Awaited<ReturnType<typeof plan>>) => {
      if (dueOn < dayOf(now, (await readSettings(tx)).timeZone)) {
        throw invalid('dueOn', 'must not be in the past');
      }
      await lockBooks(tx, { ids: loans.map(({ book_id }) => book_id) });
      const ids = loans.map(({ id }) => id);
      const still = selectMatching(tx, body, dueOn).select('id').where(tx.oneOf('id', ids));
      const { numUpdatedRows } = await tx
        .updateTable('loans')
        .set({ due_on: dueOn })
        .where('id', 'in', still)
        .executeTakeFirst();
      return json({ dueOn, moved: Number(numUpdatedRows), remaining });
    },
    ({ body }) => api.services.database.longRead((db) => plan(db, body)),
  );
}
