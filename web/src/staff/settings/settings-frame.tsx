import type { ReactNode } from 'react';
import { useWords } from '../../language/words.ts';
import { TabbedPage } from '../../parts/tabs.tsx';
import { SETTINGS } from './words/settings.ts';

export function SettingsFrame({ children }: { children: ReactNode }) {
  const t = useWords(SETTINGS);
  return (
    <TabbedPage
      title={t.settings}
      tabs={Object.entries(t.tabs).map(([path, text]) => [`/settings${path}`, text])}
    >
      {children}
    </TabbedPage>
  );
}
