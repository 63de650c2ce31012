import type { Static } from '@sinclair/typebox';
import { sql } from 'kysely';
import { type DueDateMove, MAX_MOVED } from '../../../shared/api/loans.ts';
import { idsOf } from '../../db/by-id.ts';
import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import { invalid } from '../../errors/problem.ts';
import type { Api } from '../../http/api.ts';
import { inClass } from '../../members/filter.ts';
import { readSettings } from '../../settings/library.ts';
import { dayOf } from '../../time/days.ts';
import { assertInOrder } from '../../time/ranges.ts';
import { openDayAfter } from '../calendar.ts';
import { moveDueDates } from '../store/due-dates.ts';

type Move = Static<typeof DueDateMove>;

function selectMatching(db: Db, filter: Move) {
  let loans = db.selectFrom('loans').where('returned_at', 'is', null);
  if (filter.dueFrom) loans = loans.where('due_on', '>=', filter.dueFrom);
  if (filter.dueTo) loans = loans.where('due_on', '<=', filter.dueTo);
  if (filter.memberId) loans = loans.where('member_id', '=', filter.memberId);
  if (filter.category ?? filter.grade ?? filter.group) {
    const members = db.selectFrom('members').select('members.id').where(inClass(filter));
    loans = loans.where('member_id', 'in', members);
  }
  if (filter.type === undefined) return loans;
  return loans.where(sql`(select type from books where books.id = book_id)`, '=', filter.type);
}

const selectMoving = (db: Db, move: Move, dueOn: string) =>
  selectMatching(db, move)
    .select('id')
    .where('due_on', move.shorten ? '!=' : '<', dueOn);

/** Finds the loans outside any transaction, since there may be very many to look through. */
async function plan(db: Db, move: Move) {
  assertInOrder('dueFrom', move.dueFrom, move.dueTo);
  const dueOn = openDayAfter(await readSettings(db), move.dueOn, 0);
  const { longer, shorter } = await selectMatching(db, move)
    .select(({ fn }) => [
      fn.countAll<number>().filterWhere('due_on', '<', dueOn).as('longer'),
      fn.countAll<number>().filterWhere('due_on', '>', dueOn).as('shorter'),
    ])
    .executeTakeFirstOrThrow();
  const moving = selectMoving(db, move, dueOn).limit(MAX_MOVED);
  const loans = move.preview ? [] : idsOf(await moving.execute());
  const total = move.shorten ? longer + shorter : longer;
  return { dueOn, longer, shorter, loans, remaining: total - loans.length };
}

export function dueDateRoutes(api: Api) {
  api.write(
    'POST /loans/due-dates',
    async (tx, { body, now }, { dueOn, loans, ...counts }: Awaited<ReturnType<typeof plan>>) => {
      if (dueOn < dayOf(now, (await readSettings(tx)).timeZone)) {
        throw invalid('dueOn', 'pastDate');
      }
      const still = selectMoving(tx, body, dueOn).where(tx.oneOf('id', loans));
      const moving = idsOf(await lock(tx, { loans }, () => still.execute()));
      await moveDueDates(tx, moving, dueOn);
      return { value: { dueOn, moved: moving.length, ...counts }, subjects: [] };
    },
    ({ body }) => api.services.database.longRead((db) => plan(db, body)),
  );
}
