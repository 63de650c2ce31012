import type { Static, TObject } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import type { Db } from '../db/db.ts';
import { type Params, prepared } from '../db/prepared.ts';

const selectDocuments = prepared((db, param: Params<{ sections: string[] }>) =>
  db
    .selectFrom('settings')
    .select(['section', 'document'])
    .where(db.oneOf('section', param('sections'))),
);

type Stored = { section: string; document: string }[];

/** Reads several groups with one statement. Each then takes its own with `pickFrom`. */
export const readTogether = (db: Db, ...groups: { section: string }[]): Promise<Stored> =>
  selectDocuments(db, { sections: groups.map(({ section }) => section) });

/** A group of settings, stored as one document. Each field of `schema` needs a default. */
export function settingsSection<Schema extends TObject>(
  section: string,
  schema: Schema,
  adjust = (stored: Static<Schema>) => stored,
) {
  type Settings = Static<Schema>;
  let last: { document: string; settings: Settings } | undefined;

  /** The same document is the same object. */
  function pickFrom(stored: Stored): Readonly<Settings> {
    const document = stored.find((row) => row.section === section)?.document ?? '{}';
    if (last?.document !== document) {
      last = {
        document,
        settings: adjust(Value.Default(schema, JSON.parse(document)) as Settings),
      };
    }
    return last.settings;
  }

  /** Always asks the database, so all servers agree. */
  const read = async (db: Db) => pickFrom(await selectDocuments(db, { sections: [section] }));

  return {
    section,
    pickFrom,
    read,

    async lock(tx: Db) {
      await tx.lockName(`settings ${section}`);
      return read(tx);
    },

    async save(tx: Db, settings: Partial<Settings>) {
      const document = JSON.stringify(Value.Clean(schema, structuredClone(settings)));
      await tx
        .insertInto('settings')
        .values({ section, document })
        .onConflict((conflict) => conflict.column('section').doUpdateSet({ document }))
        .execute();
      return read(tx);
    },
  };
}
