import { isDeepStrictEqual } from 'node:util';
import type { LibrarySettings } from '../../shared/api/settings.ts';
import type { Db } from '../db/db.ts';
import type { Api } from '../http/api.ts';
import { librarySection, readSettings, saveSettings } from './library.ts';
import { sectionRoutes } from './section-routes.ts';

type OnCalendarChange = (tx: Db, before: LibrarySettings) => Promise<void>;

const closedDays = (settings: LibrarySettings) => [settings.closedWeekdays, settings.closedDates];

export function settingsRoutes(api: Api, onCalendarChange: OnCalendarChange) {
  sectionRoutes(api, '/settings', {
    ...librarySection,
    async save(tx, fields) {
      const before = await readSettings(tx);
      const saved = await saveSettings(tx, fields);
      if (!isDeepStrictEqual(closedDays(before), closedDays(saved)))
        await onCalendarChange(tx, before);
      return saved;
    },
  });
}
