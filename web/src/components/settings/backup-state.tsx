import type { ReactNode } from 'react';
import type { Backups } from '../../../../shared/api/backups.ts';
import type { Shape } from '../../api/reads.ts';
import { explainRefusal } from '../../i18n/errors.ts';
import { currentLanguage } from '../../i18n/language.ts';
import { t } from '../../i18n/messages.ts';
import { Notice } from '../../ui/notice.tsx';

function ageOf(instant: string, language: string) {
  const minutes = Math.max(0, Math.floor((Date.now() - Date.parse(instant)) / 60_000));
  const words = new Intl.RelativeTimeFormat(language, { numeric: 'auto' });
  if (minutes < 60) return minutes ? words.format(-minutes, 'minute') : words.format(0, 'second');
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? words.format(-hours, 'hour') : words.format(-Math.floor(hours / 24), 'day');
}

export function BackupState({
  backups,
  action,
}: {
  backups: Shape<typeof Backups>;
  action?: ReactNode;
}) {
  const language = currentLanguage();
  const { lastAt, overdue, failure, running, onOwnDisk } = backups;
  const problems = [failure, failure?.fallback].flatMap((one) => (one ? explainRefusal(one) : []));
  const sentences = [
    lastAt ? t('admin:lastBackup', { age: ageOf(lastAt, language) }) : t('admin:noBackup'),
    running && t('admin:running'),
    failure && t('admin:failed', { problem: problems.join(' ') }),
    onOwnDisk && t('admin:onOwnDisk'),
  ];
  const safe = lastAt ? 'good' : 'info';
  const calm = onOwnDisk ? 'warn' : safe;
  return (
    <Notice tone={overdue || failure ? 'bad' : calm} action={action}>
      {sentences.filter(Boolean).join(' ')}
    </Notice>
  );
}
