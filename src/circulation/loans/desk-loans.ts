import type { LibrarySettings } from '../../../shared/api/settings.ts';
import { idsOf, preparedForIds } from '../../db/by-id.ts';
import type { Db } from '../../db/db.ts';
import type { Channel } from '../../db/tables/circulation.ts';

/** Where there are staff, a member's word does not show that a book is back. */
export const isUnwitnessed = ({ unstaffed }: LibrarySettings, channel: Channel | null) =>
  channel === 'self-service' && !unstaffed;

const selectChannels = preparedForIds((db, ids) =>
  db.selectFrom('loans').select(['id', 'channel']).where(db.oneOf('id', ids)),
);

/** Those of the loans that members did not make themselves. An imported or unknown one is the desk's. */
export async function findDeskLoans(db: Db, ids: number[]): Promise<ReadonlySet<number>> {
  const loans = ids.length > 0 ? await selectChannels(db, ids) : [];
  return new Set(
    idsOf(loans.filter(({ channel }) => channel !== 'self-service' && channel !== 'kiosk')),
  );
}
