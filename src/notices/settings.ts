import { NoticeSettings } from '../../shared/api/notices.ts';
import type { NoticeKind } from '../db/tables/notices.ts';
import { settingsSection } from '../settings/section.ts';

export const noticeSection = settingsSection('notices', NoticeSettings);

const SWITCHES = {
  'due-soon': 'dueSoon',
  overdue: 'overdue',
  'hold-ready': 'holdReady',
  'taken-over': 'takenOver',
} as const;

export const isMailed = (settings: NoticeSettings, kind: NoticeKind) => settings[SWITCHES[kind]];
