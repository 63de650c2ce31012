import { Anchor, Button, SimpleGrid } from '@mantine/core';
import type { Backups } from '../../../../shared/api/backups.ts';
import { addressOf, get, patch, post } from '../../api/calls.ts';
import { type Shape, useRead } from '../../api/reads.ts';
import { BackupState } from '../../components/settings/backup-state.tsx';
import { SettingsPanel } from '../../components/settings/settings-panel.tsx';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { Action } from '../../ui/action.tsx';
import { Field, NumberField } from '../../ui/fields.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Panel } from '../../ui/page.tsx';
import { actionsColumn, DataTable } from '../../ui/table.tsx';
import { SettingsFrame } from './settings-frame.ts';

type State = Shape<typeof Backups>;

function Stored({ backups }: { backups: State }) {
  const { instant } = useFormat();
  const download = ({ name, kind }: State['items'][number]) =>
    kind === 'replaced' ? (
      name
    ) : (
      <Anchor href={addressOf(get(`/backups/${encodeURIComponent(name)}`))} download fz="inherit">
        {t('admin:download')}
      </Anchor>
    );
  return (
    <>
      <BackupState backups={backups} />
      {backups.items.length > 0 && (
        <DataTable
          label={t('admin:backups')}
          items={backups.items}
          columns={[
            { heading: t('admin:takenAt'), cell: ({ takenAt }) => instant(takenAt) },
            { heading: t('admin:kind'), cell: ({ kind }) => t(`admin:kinds.${kind}`) },
            {
              heading: t('admin:size'),
              kind: 'number',
              cell: ({ bytes }) => t('admin:megabytes', { size: Math.ceil(bytes / 1e5) / 10 }),
            },
            actionsColumn(download),
          ]}
        />
      )}
    </>
  );
}

export default function BackupsPage() {
  const read = useRead(get('/backups'), { pollMs: (state) => (state?.running ? 500 : false) });
  const actions = (
    <>
      <Button component="a" href={addressOf(get('/backup'))} download variant="default">
        {t('admin:downloadFresh')}
      </Button>
      <Action request={post('/backups')} disabled={read.data?.running}>
        {t('admin:backUp')}
      </Action>
    </>
  );
  return (
    <SettingsFrame>
      <Panel title={t('admin:backups')} hint={t('admin:backupsHint')} actions={actions}>
        <Loaded read={read}>{(backups) => <Stored backups={backups} />}</Loaded>
      </Panel>
      <SettingsPanel
        title={t('admin:storage')}
        source={get('/settings/backups')}
        request={({ text, count }) =>
          patch('/settings/backups', { folder: text('folder'), keep: count('keep') })
        }
      >
        <SimpleGrid cols={{ sm: 2 }} style={{ alignItems: 'end' }}>
          <Field
            name="folder"
            label={t('admin:folder')}
            description={t('admin:folderHint')}
            placeholder={read.data?.folder}
          />
          <NumberField name="keep" min={1} max={365} label={t('admin:keep')} required />
        </SimpleGrid>
      </SettingsPanel>
    </SettingsFrame>
  );
}
