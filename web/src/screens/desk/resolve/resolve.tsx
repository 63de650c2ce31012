import { Group, Text } from '@mantine/core';
import { IconChecks } from '@tabler/icons-react';
import { may, useSession } from '../../../api/session.ts';
import { deskEntries } from '../../../components/scans/desk-outbox.ts';
import { type DeskEntry, isUnresolved } from '../../../components/scans/desk-scan.ts';
import { useFormat } from '../../../i18n/format.ts';
import { t } from '../../../i18n/messages.ts';
import { dotted } from '../../../i18n/names.ts';
import { Empty } from '../../../ui/empty.tsx';
import { Page, Panel } from '../../../ui/page.tsx';
import { Tag } from '../../../ui/tag.tsx';
import { useEntryText } from '../entry-text.ts';
import classes from '../screen/desk.module.css';
import { Remedies } from './remedies.tsx';
import { Reviews } from './reviews.tsx';

function RefusedScan({ entry }: { entry: DeskEntry }) {
  const { headline, subject, details, person } = useEntryText()(entry);
  const { barcode } = entry.meta.body;
  return (
    <li>
      <Group className={classes.grow} justify="space-between" py={4}>
        <div>
          <Group gap="xs">
            <Tag tone="bad">{headline}</Tag>
            <Text fw={600}>{subject}</Text>
          </Group>
          <Text mt={4}>{details.filter(Boolean).join(' ')}</Text>
          <Text size="sm" c="dimmed">
            {dotted(person, barcode !== subject && barcode, useFormat().instant(entry.addedAt))}
          </Text>
        </div>
        <Group gap="xs">
          <Remedies entry={entry} />
        </Group>
      </Group>
    </li>
  );
}

export default function Resolve() {
  const refused = deskEntries.useValue().filter(isUnresolved);
  return (
    <Page title={t('resolve:title')} back={{ to: '/desk', label: t('desk:desk') }}>
      <Panel title={t('resolve:refused')} hint={t('resolve:refusedHint')}>
        {refused.length === 0 ? (
          <Empty
            icon={IconChecks}
            title={t('resolve:noneRefused')}
            hint={t('resolve:noneRefusedHint')}
          />
        ) : (
          <ul className={classes.rows}>
            {refused.map((entry) => (
              <RefusedScan key={entry.key} entry={entry} />
            ))}
          </ul>
        )}
      </Panel>
      {may(useSession(), 'staff') && <Reviews />}
    </Page>
  );
}
