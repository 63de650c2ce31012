import { groupBy } from '../../../shared/group-by.ts';
import { idsOf } from '../../db/by-id.ts';
import type { Db } from '../../db/db.ts';
import { lock } from '../../db/locks.ts';
import type { Day } from '../../db/tables/core.ts';
import { invalid, orRefuse } from '../../errors/problem.ts';
import type { Api } from '../../http/api.ts';
import { dayOf, laterOf } from '../../time/days.ts';
import { type CalendarSettings, openDayAfter } from '../calendar.ts';
import { type Policy, readPolicy, termsFor } from '../rules/policy.ts';
import { getHold, READY } from './hold.ts';
import { fullPeriodFrom, lastDayUnder } from './pickup-rules.ts';

/** Of those holds that are ready. */
async function findPickups(tx: Db, policy: Policy, ids: number[]) {
  const holds = await tx
    .selectFrom('holds')
    .innerJoin('members', 'members.id', 'holds.member_id')
    .innerJoin('books', 'books.id', 'holds.book_id')
    .select(['holds.id', 'ready_at', 'holds.expires_on', 'members.category', 'books.type'])
    .where(tx.oneOf('holds.id', ids))
    .where('holds.status', '=', READY)
    .execute();
  return holds.flatMap(({ id, ready_at, expires_on, category, type }) => {
    if (ready_at === null || expires_on === null) return [];
    const readyOn = dayOf(new Date(ready_at), policy.settings.timeZone);
    const { holdDays } = termsFor(policy, category, type);
    return { id, readyOn, expiresOn: expires_on, holdDays };
  });
}

const keepUntil = (tx: Db, ids: number[], lastDay: Day) =>
  tx.updateTable('holds').set({ expires_on: lastDay }).where(tx.oneOf('id', ids)).execute();

/** Gives locked holds the time that closed days took from them, and says when each now ends. */
export async function allowForClosures(tx: Db, ids: number[], before?: CalendarSettings) {
  const policy = await readPolicy(tx);
  const { settings } = policy;
  const holds = (await findPickups(tx, policy, ids)).map((pickup) => ({
    ...pickup,
    lastDay: lastDayUnder(settings, before ?? settings, pickup),
  }));
  const moved = holds.filter(({ lastDay, expiresOn }) => lastDay !== expiresOn);
  for (const [lastDay, alike] of groupBy(moved, (hold) => hold.lastDay)) {
    await keepUntil(tx, idsOf(alike), lastDay);
  }
  return holds;
}

/** Runs in the transaction that changes the calendar, so that the dates on show are true at once. */
export async function extendHoldsOverClosures(tx: Db, before: CalendarSettings): Promise<void> {
  const ready = tx.selectFrom('holds').select('id').where('status', '=', READY);
  const ids = idsOf(await ready.execute());
  if (ids.length === 0) return;
  await lock(tx, { holds: ids });
  await allowForClosures(tx, ids, before);
}

/** Gives a whole period from `now` to holds that a wrong clock put on the hold shelf. */
export async function restartPickups(tx: Db, ids: number[], now: Date): Promise<void> {
  if (ids.length === 0) return;
  const policy = await lock(tx, { holds: ids }, () => readPolicy(tx));
  const today = dayOf(now, policy.settings.timeZone);
  for (const { id, holdDays } of await findPickups(tx, policy, ids)) {
    const expires_on = fullPeriodFrom(policy.settings, today, holdDays);
    const dates = { ready_at: now.toISOString(), expires_on };
    await tx.updateTable('holds').set(dates).where('id', '=', id).execute();
  }
}

export function pickupRoutes(api: Api) {
  api.write('POST /holds/:id/extend', async (tx, { params: { id }, body, now }) => {
    const { memberId } = await getHold(tx, id);
    const policy = await lock(tx, { holds: [id] }, () => readPolicy(tx));
    const { settings } = policy;
    const [pickup] = await findPickups(tx, policy, [id]);
    const { expiresOn, holdDays } = orRefuse(pickup, 'HOLD_NOT_READY');
    const today = dayOf(now, settings.timeZone);
    const lastDay = body.expiresOn
      ? openDayAfter(settings, body.expiresOn, 0)
      : fullPeriodFrom(settings, laterOf(expiresOn, today), holdDays);
    if (lastDay < today) throw invalid('expiresOn', 'pastDate');
    if (lastDay < expiresOn) throw invalid('expiresOn', 'shortensHold');
    await keepUntil(tx, [id], lastDay);
    return { value: await getHold(tx, id), subjects: [memberId], event: { memberId } };
  });
}
