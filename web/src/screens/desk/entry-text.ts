import { type DeskEntry, reasonsOf } from '../../components/scans/desk-scan.ts';
import { outcomeOf } from '../../components/scans/outcome.ts';
import { explain, explainRefusal } from '../../i18n/errors.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { titleOf } from '../../i18n/names.ts';
import type { VerdictText } from '../../ui/scanner/verdict.tsx';

/** Puts a scan's outcome into words. */
export function useEntryText() {
  const { dayWithWeekday: day } = useFormat();

  function detailsOf(entry: DeskEntry) {
    const { name, loan, hold, lostLoan } = outcomeOf(entry);
    if (name === 'waiting') return [t('verdicts:willSend')];
    if (name === 'forReview') return [t('verdicts:reviewAdvice')];
    if (name === 'unsure') return [t('verdicts:unsureAdvice')];
    if (name === 'refused') {
      const [, ...others] = reasonsOf(entry);
      return [
        explain(entry.error),
        ...others.map((other) => explainRefusal({ code: other })),
        loan?.memberName && t('verdicts:outTo', { name: loan.memberName }),
      ];
    }
    if (loan && !loan.returnedAt) return [t('common:due', { day: day(loan.dueOn) })];
    return [
      hold?.memberName && t('verdicts:heldFor', { name: hold.memberName }),
      lostLoan?.memberName && t('verdicts:lostBy', { name: lostLoan.memberName }),
      loan && loan.daysOverdue > 0 && t('verdicts:late', { count: loan.daysOverdue }),
      loan?.suspendedUntil && t('verdicts:suspended', { day: day(loan.suspendedUntil) }),
    ];
  }

  return (entry: DeskEntry): Required<Omit<VerdictText, 'icon'>> & { person?: string | null } => {
    const { name, tone, loan } = outcomeOf(entry);
    return {
      tone,
      headline:
        name === 'refused'
          ? t(`verdicts:refused.${entry.meta.kind}`)
          : t(`verdicts:outcomes.${name}`),
      subject: loan ? titleOf(loan) : entry.meta.label,
      details: detailsOf(entry),
      person: entry.meta.memberName ?? loan?.memberName,
    };
  };
}
