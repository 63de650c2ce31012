import type { Api } from '../http/api.ts';
import { librarySection, saveSettings } from './library.ts';
import { sectionRoutes } from './section-routes.ts';

export function settingsRoutes(api: Api) {
  sectionRoutes(api, '/settings', { ...librarySection, save: saveSettings });
}
