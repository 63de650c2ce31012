import type { ReactNode } from 'react';
import { t, texts } from '../../i18n/messages.ts';
import { TabbedPage } from '../../ui/tabs.tsx';

export function SettingsFrame({ children }: { children: ReactNode }) {
  return (
    <TabbedPage
      title={t('settings:settings')}
      tabs={Object.entries(texts('settings:tabs')).map(([path, text]) => [
        `/settings${path}`,
        text,
      ])}
    >
      {children}
    </TabbedPage>
  );
}
