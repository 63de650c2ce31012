import { withFile } from './sqlite-file.ts';

/** Takes these fields out of every group of settings in a copy, and out of its free space. */
export function redactSettings(file: string, fields: string[]) {
  return withFile(file, (connection) => {
    connection.pragma('secure_delete = ON');
    // Every row is written anew, since a page that was split keeps stale bytes of those that it had.
    const takeAll = connection.prepare(`delete from settings returning section,
      iif(json_valid(document), json_remove(document, ${fields.map(() => '?')}), document) as document`);
    const putBack = connection.prepare('insert into settings values (:section, :document)');
    connection.transaction(() => {
      for (const row of takeAll.all(fields.map((field) => `$.${field}`))) putBack.run(row);
    })();
  });
}
