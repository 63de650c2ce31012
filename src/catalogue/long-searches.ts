import { giveWay } from '../jobs/chunks.ts';
import { boundedQueue } from '../jobs/queue.ts';
import type { Filter } from '../search/ranking.ts';

/** Only a filter that few titles pass, or a very late page, makes a search read more. */
const SHORT_SEARCH_TITLES = 10_000;
/** For one member or one visitor's address, in a quarter of an hour. */
export const MAX_LONG_SEARCHES = 200;

/** However many long searches run, a checkout waits behind one step of one of them. */
const steps = boundedQueue({ atOnce: 1, maxWaiting: 100, maxWaitMs: 2000 });

/** Once its search has grown long, the filter calls `checkRate` and takes turns with others. */
export function throttled(filter: Filter, checkRate: () => Promise<unknown>): Filter {
  let titlesRead = 0;
  let checked: Promise<unknown> | undefined;
  return async (ids) => {
    titlesRead += ids.length;
    if (titlesRead <= SHORT_SEARCH_TITLES) return filter(ids);
    checked ??= checkRate();
    await checked;
    return steps(() => filter(ids).finally(giveWay));
  };
}
