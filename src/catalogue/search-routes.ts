import { limitRate } from '../auth/rate-limit.ts';
import type { Api } from '../http/api.ts';
import { checkCatalogueAccess } from './access.ts';
import { findDuplicates } from './duplicates.ts';
import { MAX_LONG_SEARCHES, throttled } from './long-searches.ts';
import { filterChoices, titleFilter } from './title-filters.ts';
import { searchTitles } from './title-search.ts';

export function searchRoutes(api: Api) {
  api.read('GET /titles', async (db, { actor, query, now }, request) => {
    const isForStaff = await checkCatalogueAccess(db, actor);
    const filter = throttled(titleFilter(db, query, isForStaff), async () => {
      if (isForStaff) return;
      const limits = { [`long searches by ${actor?.id ?? request.ip}`]: MAX_LONG_SEARCHES };
      await limitRate(api.services.database, limits, now);
    });
    return searchTitles(db, query, filter);
  });

  api.read('GET /titles/filters', async (db, { actor }) => {
    await checkCatalogueAccess(db, actor);
    return filterChoices(db);
  });

  api.read('GET /titles/duplicates', (db, { query }) => findDuplicates(db, query));
}
