import type { Api } from '../http/api.ts';
import { sectionRoutes } from '../settings/section-routes.ts';
import { downloadRoutes } from './download.ts';
import { newestFirst, openBackupFolders } from './folder.ts';
import { REPLACED_KEPT_MS } from './replaced.ts';
import { scheduleBackups } from './schedule.ts';
import { backupSettings, saveBackupSettings } from './settings.ts';
import { setupRestoreRoute } from './setup-restore.ts';

export function backupRoutes(api: Api) {
  const schedule = scheduleBackups(api.services, api.app.log);

  api.read('GET /backups', schedule.status);

  api.read('GET /settings/backups/retention', async () => {
    const folders = await openBackupFolders(api.services.database);
    const [replaced] = (await folders.listReplaced()).sort(newestFirst);
    const until = replaced && new Date(Date.parse(replaced.takenAt) + REPLACED_KEPT_MS);
    return {
      dailyKept: folders.keep,
      others: (await folders.list()).filter(({ kind }) => kind !== 'daily').length,
      replacedUntil: until?.toISOString() ?? null,
    };
  });

  api.write('POST /backups', async () => {
    schedule.askForOne();
    return { value: {}, subjects: [] };
  });

  sectionRoutes(api, '/settings/backups', {
    read: backupSettings.read,
    lock: backupSettings.lock,
    save: saveBackupSettings,
  });

  downloadRoutes(api);
  setupRestoreRoute(api);
}
