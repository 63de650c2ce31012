import type { ReactNode } from 'react';
import { useWords } from '../../language/words.ts';
import { TabbedPage } from '../../parts/tabs.tsx';
import { ADDING } from './words/adding.ts';
import { LISTS } from './words/lists.ts';

/** The heading and tabs that the two ways of adding books share. */
export function AddingFrame({ actions, children }: { actions?: ReactNode; children: ReactNode }) {
  const t = useWords(ADDING);
  const { addBooks } = useWords(LISTS);
  return (
    <TabbedPage
      title={addBooks}
      actions={actions}
      tabs={[
        ['/titles/new', t.typeIn],
        ['/titles/new/scan', t.scanIsbns],
      ]}
    >
      {children}
    </TabbedPage>
  );
}
