import { Anchor, Button, SimpleGrid } from '@mantine/core';
import type { Backups } from '../../../../src/backup/routes.ts';
import type { BackupSettings } from '../../../../src/backup/settings.ts';
import { type Shape, useRead } from '../../api/reads.ts';
import { useFormat } from '../../language/format.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { Field } from '../../parts/fields.tsx';
import { Loaded } from '../../parts/loaded.tsx';
import { Panel } from '../../parts/page.tsx';
import { DataTable } from '../../parts/table.tsx';
import { STAFF } from '../words.ts';
import { BackupState } from './backup-state.tsx';
import { SettingsFrame } from './settings-frame.tsx';
import { SettingsPanel } from './settings-panel.tsx';
import { UPKEEP } from './words/upkeep.ts';

type State = Shape<typeof Backups>;

function Stored({ backups }: { backups: State }) {
  const t = useWords(UPKEEP);
  const { actions } = useWords(STAFF);
  const { instant, number } = useFormat();
  const download = ({ name }: { name: string }) => (
    <Anchor href={`/backups/${encodeURIComponent(name)}`} download fz="inherit">
      {t.download}
    </Anchor>
  );
  return (
    <>
      <BackupState backups={backups} />
      {backups.items.length > 0 && (
        <DataTable
          label={t.backups}
          items={backups.items}
          columns={[
            { heading: t.takenAt, cell: ({ takenAt }) => instant(takenAt) },
            { heading: t.kind, cell: ({ kind }) => t.kinds[kind] },
            {
              heading: t.size,
              kind: 'number',
              cell: ({ bytes }) => `${number(Math.ceil(bytes / 1e5) / 10)} MB`,
            },
            { heading: actions, kind: 'actions', cell: download },
          ]}
        />
      )}
    </>
  );
}

export default function BackupsPage() {
  const t = useWords(UPKEEP);
  const read = useRead<State>(
    '/backups',
    {},
    { pollMs: (state) => (state?.running ? 500 : false) },
  );
  const actions = (
    <>
      <Button component="a" href="/backup" download variant="default">
        {t.downloadFresh}
      </Button>
      <Action request={['POST', '/backups']} disabled={read.data?.running}>
        {t.backUp}
      </Action>
    </>
  );
  return (
    <SettingsFrame>
      <Panel title={t.backups} hint={t.backupsHint} actions={actions}>
        <Loaded read={read}>{(backups) => <Stored backups={backups} />}</Loaded>
      </Panel>
      <SettingsPanel<Shape<typeof BackupSettings>>
        title={t.storage}
        path="/settings/backups"
        read={({ text, number }) => ({ folder: text('folder'), keep: number('keep') })}
      >
        {({ folder, keep }) => (
          <SimpleGrid cols={{ sm: 2 }} style={{ alignItems: 'end' }}>
            <Field
              name="folder"
              label={t.folder}
              description={t.folderHint}
              placeholder={read.data?.folder}
              defaultValue={folder}
            />
            <Field
              name="keep"
              type="number"
              min={1}
              max={365}
              label={t.keep}
              defaultValue={keep}
              required
            />
          </SimpleGrid>
        )}
      </SettingsPanel>
    </SettingsFrame>
  );
}
