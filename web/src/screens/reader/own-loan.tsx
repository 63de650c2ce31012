import type { ShelfLoan } from '../../../../shared/api/shelf.ts';
import { post } from '../../api/calls.ts';
import { useSession } from '../../api/session.ts';
import { DueTag } from '../../components/loans/due-tag.tsx';
import { LoanEnding } from '../../components/loans/loan-ending.tsx';
import { NotesButton } from '../../components/loans/notes.tsx';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { OneAction, Outcome } from './outcome.tsx';
import { OwnRow } from './own-row.tsx';
import { isOpenLoan, type Place } from './places.ts';

function Ending({ loan }: { loan: ShelfLoan }) {
  const { endedAs, isWanted, canUndo } = loan;
  const { unstaffed } = useSession().library;
  if (endedAs !== null)
    return (
      <Outcome tone="plain">
        <LoanEnding loan={loan} />
      </Outcome>
    );
  if (isWanted && unstaffed) return <Outcome tone="warn">{t('reader:setAside')}</Outcome>;
  if (isWanted && canUndo) return <Outcome tone="warn">{t('reader:handIn')}</Outcome>;
  return <Outcome>{t('reader:returned')}</Outcome>;
}

export function OwnLoan({ loan, place }: { loan: ShelfLoan; place: Place }) {
  const { dayWithWeekday } = useFormat();
  const { returnAtDesk } = loan;
  if (!isOpenLoan(loan)) {
    const undo = { request: post(`/loans/${loan.id}/undo-return`), done: t('reader:returnUndone') };
    return (
      <OwnRow tag={null} undo={loan.canUndo && undo} note={returnAtDesk ? '' : undefined}>
        <Ending loan={loan} />
      </OwnRow>
    );
  }
  const renewed = ({ dueOn }: { dueOn: string }) =>
    t('common:renewedUntil', { day: dayWithWeekday(dueOn) });
  return (
    <OwnRow
      tag={<DueTag loan={loan} />}
      undo={false}
      note={returnAtDesk ? t('reader:returnAtDesk') : undefined}
    >
      {!returnAtDesk && (
        <OneAction
          variant="light"
          request={post(`/loans/${loan.id}/return`)}
          outcome={t('reader:returned')}
        >
          {t('reader:takeBack')}
        </OneAction>
      )}
      {loan.renewals > place.renewals ? (
        <Outcome>{renewed(loan)}</Outcome>
      ) : (
        <OneAction variant="default" request={post(`/loans/${loan.id}/renew`)} outcome={renewed}>
          {t('reader:renew')}
        </OneAction>
      )}
      <NotesButton loan={loan} />
    </OwnRow>
  );
}
