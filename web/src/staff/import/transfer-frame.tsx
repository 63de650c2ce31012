import type { ReactNode } from 'react';
import { useWords } from '../../language/words.ts';
import { TabbedPage } from '../../parts/tabs.tsx';
import { START } from './words/start.ts';

export function TransferFrame({ children }: { children: ReactNode }) {
  const t = useWords(START);
  return (
    <TabbedPage
      title={t.title}
      tabs={[
        ['/import', t.import],
        ['/import/export', t.export],
      ]}
    >
      {children}
    </TabbedPage>
  );
}
