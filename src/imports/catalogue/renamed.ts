import { rowProblem } from '../../../shared/api/import-problems.ts';
import { selectByAlias } from '../../catalogue/aliases.ts';
import type { Db } from '../../db/db.ts';
import type { Entry } from './entry.ts';

/** Points each record whose title has since been renamed or merged at the title that it became. */
export async function followRenamings(db: Db, entries: Entry[]): Promise<Entry[]> {
  const keys = entries.flatMap(({ title }) => title?.identity ?? []);
  const heirs = new Map((await selectByAlias(db, { keys })).map((heir) => [heir.former, heir]));
  return entries.map((entry) => {
    const heir = entry.title && heirs.get(entry.title.identity);
    if (!entry.title || !heir) return entry;
    return {
      ...entry,
      title: { ...entry.title, identity: heir.identity },
      problems: [...entry.problems, rowProblem('TITLE_RENAMED', heir.title)],
    };
  });
}
