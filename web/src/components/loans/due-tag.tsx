import type { Loan } from '../../../../shared/api/loans.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { Tag } from '../../ui/tag.tsx';

/** When an open loan is due, more urgently as the day comes. */
export function DueTag({
  loan: { dueOn, daysOverdue },
}: {
  loan: Pick<Loan, 'dueOn' | 'daysOverdue'>;
}) {
  const { daysUntil, dayWithWeekday } = useFormat();
  if (daysOverdue > 0) return <Tag tone="bad">{t('common:overdue', { count: daysOverdue })}</Tag>;
  const days = daysUntil(dueOn);
  const text =
    [t('common:dueToday'), t('common:dueTomorrow')][days] ??
    t('common:due', { day: dayWithWeekday(dueOn) });
  return <Tag tone={days <= 1 ? 'warn' : 'plain'}>{text}</Tag>;
}
