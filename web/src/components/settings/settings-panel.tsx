import type { Call } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { EditForm, type EditProps } from '../../ui/edit-form.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Panel } from '../../ui/page.tsx';

interface Props<Settings> extends Pick<EditProps<Settings>, 'request' | 'children'> {
  title: string;
  hint?: string;
  source: Call<Settings>;
}

export function SettingsPanel<Settings extends Record<string, unknown>>({
  title,
  hint,
  source,
  ...form
}: Props<Settings>) {
  return (
    <Panel title={title} hint={hint}>
      <Loaded read={useRead(source)}>
        {(stored) => <EditForm stored={stored} draft={`${source.path} ${title}`} {...form} />}
      </Loaded>
    </Panel>
  );
}
