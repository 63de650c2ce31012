import { NoticeSettings } from '../../shared/api/notices.ts';
import type { NoticeKind } from '../db/tables/notices.ts';
import type { Api } from '../http/api.ts';
import { settingsSection } from '../settings/section.ts';
import { sectionRoutes } from '../settings/section-routes.ts';

const section = settingsSection('notices', NoticeSettings);

export const readNoticeSettings = section.read;

const SWITCHES = {
  'due-soon': 'dueSoon',
  overdue: 'overdue',
  'hold-ready': 'holdReady',
  'taken-over': 'takenOver',
} as const;

export const isMailed = (settings: NoticeSettings, kind: NoticeKind) => settings[SWITCHES[kind]];

export function noticeSettingsRoutes(api: Api) {
  sectionRoutes(api, '/settings/notices', section);
}
