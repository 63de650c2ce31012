import type { ReactNode } from 'react';
import { t } from '../../i18n/messages.ts';
import { TabbedPage } from '../../ui/tabs.tsx';

/** The heading and tabs that the two ways of adding books share. */
export function AddingFrame({ actions, children }: { actions?: ReactNode; children: ReactNode }) {
  return (
    <TabbedPage
      title={t('books:addBooks')}
      actions={actions}
      tabs={[
        ['/titles/new', t('add-books:typeIn')],
        ['/titles/new/scan', t('add-books:scanIsbns')],
      ]}
    >
      {children}
    </TabbedPage>
  );
}
