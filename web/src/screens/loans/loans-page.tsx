import { Paper } from '@mantine/core';
import { IconArrowsExchange, IconChecks } from '@tabler/icons-react';
import { LoanTable } from '../../components/loans/loan-table.tsx';
import { t, texts } from '../../i18n/messages.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { ButtonLink, SecondaryLink } from '../../ui/links.tsx';
import { TabbedPage, useViews } from '../../ui/tabs.tsx';
import { MoveDueDates } from './move-due-dates.tsx';

export default function LoansPage() {
  const { view, ...tabs } = useViews('/loans', texts('loans:views'));
  const actions = (
    <>
      <SecondaryLink to="/notices">{t('loans:slips')}</SecondaryLink>
      <DialogButton label={t('loans:move')} isWide>
        {(close) => <MoveDueDates onClose={close} />}
      </DialogButton>
    </>
  );
  const empty =
    view === 'overdue' ? (
      <Empty icon={IconChecks} title={t('loans:noOverdue')} />
    ) : (
      <Empty icon={IconArrowsExchange} {...texts('loans:none')}>
        <ButtonLink to="/desk">{t('loans:toDesk')}</ButtonLink>
      </Empty>
    );
  return (
    <TabbedPage title={t('loans:loans')} actions={actions} {...tabs}>
      <Paper>
        <LoanTable
          label={t(`loans:views.${view}`)}
          query={{ status: view === 'all' ? null : view }}
          empty={empty}
        />
      </Paper>
    </TabbedPage>
  );
}
