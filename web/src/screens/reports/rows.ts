import type { ResponseOf } from '../../../../shared/api/types.ts';

type Name =
  'loans' | 'most-borrowed' | 'groups' | 'members' | 'overdue' | 'never-borrowed' | 'holdings';

/** A row of each report, by its name in the API. */
export type Rows = { [Report in Name]: ResponseOf<`GET /reports/${Report}`>['items'][number] };
