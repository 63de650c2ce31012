import { Type } from '@sinclair/typebox';
import type { Api } from '../http/api.ts';
import { json } from '../http/responses.ts';
import { Instant, Nullable, OneOf } from '../http/schemas.ts';
import { sectionRoutes } from '../settings/section-routes.ts';
import { downloadRoutes } from './download.ts';
import { BACKUP_KINDS } from './folder.ts';
import { scheduleBackups } from './schedule.ts';
import { BackupSettings, backupSettings, saveBackupSettings } from './settings.ts';
import { setupRestoreRoute } from './setup-restore.ts';

export const Backups = Type.Object({
  automatic: Type.Boolean({ description: 'On PostgreSQL, only once a folder is chosen' }),
  folder: Type.String(),
  lastAt: Nullable(Instant),
  overdue: Type.Boolean({ description: 'The last is two days old, or the last try failed' }),
  running: Type.Boolean(),
  problem: Nullable(Type.String({ description: 'Why the last try failed' })),
  items: Type.Array(
    Type.Object({
      name: Type.String(),
      kind: OneOf(BACKUP_KINDS),
      takenAt: Instant,
      bytes: Type.Integer(),
    }),
  ),
  next: Type.Null(),
});

export function backupRoutes(api: Api) {
  const schedule = scheduleBackups(api.services, api.app.log);

  api.read(
    {
      route: 'GET /backups',
      access: 'admin',
      summary: 'List the stored backups, newest first, and tell whether one is overdue',
      responses: { 200: Backups },
    },
    schedule.status,
  );

  api.write(
    {
      route: 'POST /backups',
      access: 'admin',
      summary: 'Start a backup into the backup folder',
      responses: { 202: Type.Object({}) },
    },
    async () => {
      schedule.askForOne();
      return json({}, 202);
    },
  );

  sectionRoutes(api, {
    url: '/settings/backups',
    noun: 'the backup settings',
    access: 'admin',
    shown: BackupSettings,
    fields: BackupSettings,
    read: backupSettings.read,
    lock: backupSettings.lock,
    save: saveBackupSettings,
  });

  downloadRoutes(api);
  setupRestoreRoute(api);
}
