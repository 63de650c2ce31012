import { limitRate } from '../auth/attempts.ts';
import type { Api } from '../http/api.ts';
import { admitToCatalogue } from './browsing.ts';
import { findDuplicates } from './duplicates.ts';
import { MAX_LONG_SEARCHES, rationed } from './long-searches.ts';
import { filterChoices, titleSieve } from './title-filters.ts';
import { searchTitles } from './title-search.ts';

export function searchRoutes(api: Api) {
  api.read('GET /titles', async (db, { actor, query, now }, request) => {
    const isForStaff = await admitToCatalogue(db, actor);
    const sieve = rationed(titleSieve(db, query, isForStaff), async () => {
      if (isForStaff) return;
      const limits = { [`long searches by ${actor?.id ?? request.ip}`]: MAX_LONG_SEARCHES };
      await limitRate(api.services.database, limits, now);
    });
    return searchTitles(db, query, sieve);
  });

  api.read('GET /titles/filters', async (db, { actor }) => {
    await admitToCatalogue(db, actor);
    return filterChoices(db);
  });

  api.read('GET /titles/duplicates', (db, { query }) => findDuplicates(db, query));
}
