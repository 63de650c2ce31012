import { type Static, Type } from '@sinclair/typebox';
import { openLibrary } from '../../../shared/api/intake.ts';
import type { Api } from '../../http/api.ts';
import { settingsSection } from '../../settings/section.ts';
import { sectionRoutes } from '../../settings/section-routes.ts';

const Stored = Type.Object({ openLibrary, apiKey: Type.String({ default: '' }) });

export const lookupSection = settingsSection('lookup', Stored);

const shown = ({ openLibrary, apiKey }: Static<typeof Stored>) => ({
  openLibrary,
  hasApiKey: apiKey !== '',
});

export function lookupSettingsRoutes(api: Api) {
  sectionRoutes(api, '/settings/lookup', {
    read: async (db) => shown(await lookupSection.read(db)),
    lock: async (tx) => shown(await lookupSection.lock(tx)),
    async save(tx, fields) {
      const { apiKey = (await lookupSection.read(tx)).apiKey } = fields;
      const saved = await lookupSection.save(tx, { ...fields, apiKey: apiKey?.trim() ?? '' });
      return shown(saved);
    },
  });
}
