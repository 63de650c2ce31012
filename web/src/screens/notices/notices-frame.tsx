import type { ReactNode } from 'react';
import { t } from '../../i18n/messages.ts';
import { TabbedPage } from '../../ui/tabs.tsx';

export function NoticesFrame({ actions, children }: { actions?: ReactNode; children: ReactNode }) {
  return (
    <TabbedPage
      title={t('notice-pages:notices')}
      actions={actions}
      tabs={[
        ['/notices', t('notice-pages:slips')],
        ['/notices/wording', t('notice-pages:wording')],
        ['/notices/schedule', t('notice-pages:schedule')],
        ['/notices/mail', t('notice-pages:outbox')],
      ]}
    >
      {children}
    </TabbedPage>
  );
}
