import type { Loan } from '../../../../shared/api/loans.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { dotted } from '../../i18n/names.ts';

/** How and when a loan ended, as text. Only an ordinary return is called one. */
export function LoanEnding({ loan }: { loan: Pick<Loan, 'returnedAt' | 'endedAs' | 'foundAt'> }) {
  const { dayOf } = useFormat();
  const { returnedAt, endedAs, foundAt } = loan;
  if (!returnedAt) return null;
  return dotted(
    t(`loans:endings.${endedAs ?? 'returned'}`, { day: dayOf(returnedAt) }),
    foundAt && t('loans:found', { day: dayOf(foundAt) }),
  );
}
