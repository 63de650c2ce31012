import type { ReactNode } from 'react';
import { useRead } from '../../api/reads.ts';
import { EditForm } from '../../parts/edit-form.tsx';
import type { Fields } from '../../parts/form.tsx';
import { Loaded } from '../../parts/loaded.tsx';
import { Panel } from '../../parts/page.tsx';

interface Props<Settings> {
  title: string;
  hint?: string;
  path: string;
  read: (fields: Fields) => object;
  children: (settings: Settings) => ReactNode;
}

export function SettingsPanel<Settings extends Record<string, unknown>>({
  path,
  read,
  children,
  ...heading
}: Props<Settings>) {
  return (
    <Panel {...heading}>
      <Loaded read={useRead<Settings>(path)}>
        {(stored) => (
          <EditForm path={path} stored={stored} read={read}>
            {children}
          </EditForm>
        )}
      </Loaded>
    </Panel>
  );
}
