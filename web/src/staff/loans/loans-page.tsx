import { Paper } from '@mantine/core';
import { IconArrowsExchange, IconChecks } from '@tabler/icons-react';
import { useWords } from '../../language/words.ts';
import { DialogButton } from '../../parts/dialog-button.tsx';
import { Empty } from '../../parts/empty.tsx';
import { ButtonLink } from '../../parts/links.tsx';
import { TabbedPage, useViews } from '../../parts/tabs.tsx';
import { LoanTable } from './loan-table.tsx';
import { MoveDueDates } from './move-due-dates.tsx';
import { LOANS } from './words.ts';

export default function LoansPage() {
  const t = useWords(LOANS);
  const { view, ...tabs } = useViews('/loans', t.views);
  const actions = (
    <>
      <ButtonLink variant="default" to="/notices">
        {t.slips}
      </ButtonLink>
      <DialogButton label={t.move} isWide>
        {(close) => <MoveDueDates onClose={close} />}
      </DialogButton>
    </>
  );
  const empty =
    view === 'overdue' ? (
      <Empty icon={IconChecks} title={t.noOverdue} />
    ) : (
      <Empty icon={IconArrowsExchange} title={t.none} hint={t.noneHint}>
        <ButtonLink to="/desk">{t.toDesk}</ButtonLink>
      </Empty>
    );
  return (
    <TabbedPage title={t.loans} actions={actions} {...tabs}>
      <Paper>
        <LoanTable
          label={t.views[view]}
          query={{ status: view === 'all' ? null : view }}
          empty={empty}
        />
      </Paper>
    </TabbedPage>
  );
}
