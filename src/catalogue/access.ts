import { type Actor, isStaff } from '../../shared/api/access.ts';
import { unauthenticated } from '../auth/guard.ts';
import type { Db } from '../db/db.ts';
import { readSettings } from '../settings/library.ts';

/** Refuses a visitor unless the catalogue is public. Says whether to show what only staff see. */
export async function checkCatalogueAccess(db: Db, actor: Actor | undefined): Promise<boolean> {
  if (actor) return isStaff(actor);
  if ((await readSettings(db)).publicCatalogue) return false;
  throw unauthenticated();
}
