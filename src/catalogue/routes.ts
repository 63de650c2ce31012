import type { Api } from '../http/api.ts';
import { bookRoutes } from './book-routes.ts';
import { coverRoutes } from './cover-routes.ts';
import { intakeRoutes } from './intake/routes.ts';
import { lookupSettingsRoutes } from './lookup/settings.ts';
import { searchRoutes } from './search-routes.ts';
import { titleRoutes } from './title-routes.ts';

export function catalogueRoutes(api: Api) {
  bookRoutes(api);
  searchRoutes(api);
  titleRoutes(api);
  coverRoutes(api);
  intakeRoutes(api);
  lookupSettingsRoutes(api);
}
