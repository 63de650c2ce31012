import { type Static, Type } from '@sinclair/typebox';
import type { Refusal, StorageFault } from '../errors/refusal.ts';
import { settingsRoutes } from './editing.ts';
import { defineRoutes } from './route.ts';
import { Instant, Nullable, OneOf } from './schemas.ts';

export const BACKUP_TYPE = 'application/vnd.sqlite3';

export const BACKUP_KINDS = ['daily', 'manual', 'upgrade'] as const;

const FolderFailure = Type.Object({
  code: Type.Unsafe<Refusal['code']>(Type.String()),
  reason: Type.Optional(Type.String()),
  params: Type.Optional(Type.Record(Type.String(), Type.Union([Type.String(), Type.Number()]))),
  storage: Type.Optional(Type.Unsafe<StorageFault>(Type.String())),
});

export const Backups = Type.Object({
  automatic: Type.Boolean({ description: 'Always true: every library is backed up daily' }),
  folder: Type.String(),
  onOwnDisk: Type.Boolean({ description: 'The folder would be lost together with the library' }),
  lastAt: Nullable(Instant),
  overdue: Type.Boolean({ description: 'The last is two days old, or the last try failed' }),
  running: Type.Boolean(),
  problem: Nullable(Type.String({ description: 'Why the last try failed' })),
  failure: Nullable(
    Type.Object(
      { ...FolderFailure.properties, fallback: Type.Optional(FolderFailure) },
      { description: "The same as data. `fallback`: the library's own folder failed too" },
    ),
  ),
  items: Type.Array(
    Type.Object({
      name: Type.String(),
      kind: OneOf([...BACKUP_KINDS, 'replaced']),
      takenAt: Instant,
      bytes: Type.Integer(),
    }),
  ),
  next: Type.Null(),
});

export const BackupSettings = Type.Object({
  folder: Type.Union([Type.String({ maxLength: 1000 }), Type.Null()], {
    default: null,
    description: 'An absolute path on the server, best on another disk. Null: beside the library',
  }),
  keep: Type.Integer({
    minimum: 1,
    maximum: 365,
    default: 14,
    description: 'How many daily backups to keep',
  }),
});

export type BackupSettings = Static<typeof BackupSettings>;

/** About ten times a library of a million books and five million loans. */
export const MAX_BACKUP_BYTES = 16 * 2 ** 30;

export const Contents = Type.Object({
  members: Type.Integer(),
  titles: Type.Integer(),
  books: Type.Integer(),
  loans: Type.Integer(),
});

export type Contents = Static<typeof Contents>;

export const BACKUP_ROUTES = defineRoutes({
  'GET /backup': {
    access: 'admin',
    summary: 'Download a backup of the library as it is now',
    responses: { 200: [BACKUP_TYPE] },
    refusals: ['BACKUP_FAILED'],
  },
  'GET /backups/:name': {
    access: 'admin',
    summary: 'Download a stored backup',
    params: Type.Object({ name: Type.String() }),
    responses: { 200: [BACKUP_TYPE] },
    refusals: ['BACKUP_NOT_FOUND'],
  },
  'GET /backups': {
    access: 'admin',
    summary: 'List the stored backups, newest first, and tell whether one is overdue',
    responses: { 200: Backups },
  },
  'GET /settings/backups/retention': {
    access: 'staff',
    summary: 'Tell how long backups would keep a member who is erased now',
    responses: {
      200: Type.Object({
        dailyKept: Type.Integer({ description: 'Until so many more daily backups are made' }),
        others: Type.Integer({ description: 'Manual and upgrade backups, which do not age' }),
        replacedUntil: Nullable(Instant),
      }),
    },
  },
  'POST /backups': {
    access: 'admin',
    summary: 'Start a backup into the backup folder',
    responses: { 202: Type.Object({}) },
  },
  ...settingsRoutes('/settings/backups', {
    noun: 'the backup settings',
    access: 'admin',
    shown: BackupSettings,
    fields: BackupSettings,
  }),
  'POST /setup/restore': {
    access: 'anyone',
    summary: "Fill a new library from a backup, with the set-up link's token in `Setup-Token`",
    uploadBytes: MAX_BACKUP_BYTES,
    isStreamed: true,
    responses: { 200: Contents },
    refusals: ['LINK_INVALID', 'BACKUP_INVALID', 'LIBRARY_NOT_EMPTY', 'RESTORE_FAILED'],
  },
});
