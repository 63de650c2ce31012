import type { ReactNode } from 'react';
import type { Backups } from '../../../../src/backup/routes.ts';
import type { Shape } from '../../api/reads.ts';
import { DETAILS_IN_KOREAN } from '../../language/details-ko.ts';
import { useLanguage } from '../../language/language.ts';
import { translate } from '../../language/phrasebook.ts';
import { useWords } from '../../language/words.ts';
import { Notice } from '../../parts/notice.tsx';
import { UPKEEP } from './words/upkeep.ts';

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
  const t = useWords(UPKEEP);
  const { language } = useLanguage();
  const { lastAt, overdue, problem, running, automatic } = backups;
  const sentences = [
    lastAt ? t.lastBackup(ageOf(lastAt, language)) : t.noBackup,
    running && t.running,
    problem &&
      `${t.failed} ${(language === 'ko' && translate(problem, DETAILS_IN_KOREAN)) || problem}`,
    !automatic && t.notAutomatic,
  ];
  const calm = automatic && lastAt ? 'good' : 'info';
  return (
    <Notice tone={overdue || problem ? 'bad' : calm} action={action}>
      {sentences.filter(Boolean).join(' ')}
    </Notice>
  );
}
