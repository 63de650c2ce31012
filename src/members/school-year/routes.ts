import { idsOf } from '../../db/by-id.ts';
import type { Api } from '../../http/api.ts';
import { describeRoll } from './roll.ts';
import { startYear } from './starting.ts';
import { undoYear } from './undoing.ts';
import { getYear } from './years.ts';

export function schoolYearRoutes(api: Api) {
  const { database, lifecycle } = api.services;

  api.read('GET /school-years/roll', (_db, { now }) =>
    database.longRead((db) => describeRoll(db, now)),
  );

  api.read('GET /school-years/:id', (db, { params }) => getYear(db, params.id));

  api.write('POST /school-years', async (tx, { body, now }) => {
    const { id, count } = await startYear(tx, lifecycle, body, now);
    return { id, show: () => getYear(tx, id), subjects: [], event: { details: { count } } };
  });

  api.write('POST /school-years/:id/undo', async (tx, { params, now }) => {
    const value = await undoYear(tx, lifecycle, params.id, now);
    const event = { details: { count: value.restored } };
    return { value, subjects: idsOf(value.changedSince), event };
  });
}
