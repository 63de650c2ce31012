import type { ReactNode } from 'react';
import { t } from '../../i18n/messages.ts';
import { TabbedPage } from '../../ui/tabs.tsx';

export function TransferFrame({ children }: { children: ReactNode }) {
  return (
    <TabbedPage
      title={t('import-upload:title')}
      tabs={[
        ['/import', t('import-upload:import')],
        ['/import/export', t('import-upload:export')],
      ]}
    >
      {children}
    </TabbedPage>
  );
}
