import type { Api } from '../http/api.ts';
import { lockSettings, readSettings, saveSettings } from './library.ts';
import { sectionRoutes } from './section-routes.ts';

export function settingsRoutes(api: Api) {
  sectionRoutes(api, '/settings', { read: readSettings, lock: lockSettings, save: saveSettings });
}
