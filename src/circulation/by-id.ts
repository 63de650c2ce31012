export type Ids = { ids: number[] };

export const byId = <Row extends { id: number }>(rows: Row[]) =>
  new Map(rows.map((row) => [row.id, row]));

export const idsOf = (rows: readonly { id: number }[]) => rows.map(({ id }) => id);
