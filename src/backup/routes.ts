import type { Api } from '../http/api.ts';
import { sectionRoutes } from '../settings/section-routes.ts';
import { downloadRoutes } from './download.ts';
import { scheduleBackups } from './schedule.ts';
import { backupSettings, saveBackupSettings } from './settings.ts';
import { setupRestoreRoute } from './setup-restore.ts';

export function backupRoutes(api: Api) {
  const schedule = scheduleBackups(api.services, api.app.log);

  api.read('GET /backups', schedule.status);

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
