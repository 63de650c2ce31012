import type { Compilable, SelectQueryBuilder } from 'kysely';
import type { Db } from './db.ts';
import type { Parameter } from './parameter.ts';
import { type Params, prepared } from './prepared.ts';
import type { Tables } from './tables/index.ts';

export type Ids = { ids: number[] };

export const byId = <Row extends { id: number }>(rows: Row[]) =>
  new Map(rows.map((row) => [row.id, row]));

export const idsOf = (rows: readonly { id: number }[]) => rows.map(({ id }) => id);

/** A `prepared` query whose one argument is a list of ids. */
export function preparedForIds<Row>(build: (db: Db, ids: Parameter<number[]>) => Compilable<Row>) {
  const run = prepared((db, param: Params<Ids>) => build(db, param('ids')));
  return (db: Db, ids: number[]) => run(db, { ids });
}

/** Looks rows up by id. The subquery's limit makes a planner find them first, and then `join` them. */
export function joinedById<Table extends 'loans' | 'holds', Row extends { id: number }>(
  table: Table,
  join: (rows: SelectQueryBuilder<Tables, Table, object>) => Compilable<Row>,
) {
  const select = prepared((db, param: Params<Ids & { count: number }>) => {
    const rows = db.selectFrom<'loans' | 'holds'>(table).selectAll();
    const found = rows.where(db.oneOf('id', param('ids'))).limit(param('count'));
    // The subquery has the table's name and columns, which Kysely cannot tell.
    return join(db.selectFrom(found.as(table)) as never);
  });
  return async (db: Db, ids: number[]) =>
    byId(ids.length > 0 ? await select(db, { ids, count: ids.length }) : []);
}
