import type { ReactNode } from 'react';
import { useRead } from '../../api/reads.ts';
import { EditForm } from '../../ui/edit-form.tsx';
import type { Fields } from '../../ui/form.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Panel } from '../../ui/page.tsx';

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
