import type { RouteName } from '../../shared/api/types.ts';
import type { Db } from '../db/db.ts';
import type { Api } from '../http/api.ts';
import { type EditableUrl, editable, type Fields, type Shown } from '../http/editing.ts';

interface Section<Url extends EditableUrl> {
  read(db: Db): Promise<Shown<Url>>;
  lock(tx: Db): Promise<Shown<Url>>;
  save(tx: Db, fields: Fields<Url>): Promise<Shown<Url>>;
}

/** Serves `GET`, `PUT` and `PATCH` of a group of settings. */
export function sectionRoutes<Url extends EditableUrl>(
  api: Api,
  url: Url,
  { read, lock, save }: Section<Url>,
) {
  api.read(`GET ${url}` as RouteName, (db) => read(db) as Promise<never>);
  editable(api, url, {
    lock,
    save: async (tx, { fields }) => ({ value: await save(tx, fields), subjects: [] }),
  });
}
