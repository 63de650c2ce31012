import type { ReactNode } from 'react';
import { useWords } from '../../language/words.ts';
import { TabbedPage } from '../../parts/tabs.tsx';
import { NOTICES } from './words.ts';

export function NoticesFrame({ actions, children }: { actions?: ReactNode; children: ReactNode }) {
  const t = useWords(NOTICES);
  return (
    <TabbedPage
      title={t.notices}
      actions={actions}
      tabs={[
        ['/notices', t.slips],
        ['/notices/wording', t.wording],
        ['/notices/schedule', t.schedule],
        ['/notices/mail', t.outbox],
      ]}
    >
      {children}
    </TabbedPage>
  );
}
