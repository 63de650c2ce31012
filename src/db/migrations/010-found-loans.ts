import type { Migration } from './spelling.ts';

export const foundLoans: Migration = ({ instant }) => [
  `alter table loans add column found_at ${instant}`,
  // A copy that was lost before this version counts as found at the first trace of it since.
  `update loans set found_at = (
    select min(seen_at) from (
      select later.loaned_at as seen_at from loans as later
        where later.book_id = loans.book_id and later.id != loans.id
      union all
      select scanned_at from idle_returns where idle_returns.book_id = loans.book_id
    ) as traces where seen_at >= loans.returned_at
  ) where ended_as = 'lost'`,
];
