import { ActionIcon, Text } from '@mantine/core';
import { IconArrowBackUp } from '@tabler/icons-react';
import { memo, useDeferredValue } from 'react';
import { deskEntries } from '../../../components/scans/desk-outbox.ts';
import { type DeskEntry, isPending } from '../../../components/scans/desk-scan.ts';
import { useFormat } from '../../../i18n/format.ts';
import { t } from '../../../i18n/messages.ts';
import { dotted } from '../../../i18n/names.ts';
import { Panel } from '../../../ui/page.tsx';
import { inTurn } from '../../../ui/scanner/turns.ts';
import { writes } from '../../../ui/second-taps.ts';
import { Tag } from '../../../ui/tag.tsx';
import { useEntryText } from '../entry-text.ts';
import { canUndo, isUndone } from '../station/undo-rules.ts';
import { undo } from '../station/undoing.ts';
import classes from './desk.module.css';

const MAX_SHOWN = 20;

const Line = memo(function Line({
  entry,
  isStruck,
  mayUndo,
}: {
  entry: DeskEntry;
  isStruck: boolean;
  mayUndo: boolean;
}) {
  const { tone, headline, subject = '', person } = useEntryText()(entry);
  const isWaiting = isPending(entry);
  return (
    <li>
      <div className={classes.grow}>
        <Text truncate fw={500} td={isStruck ? 'line-through' : undefined}>
          {subject}
        </Text>
        <Text truncate size="sm" c="dimmed">
          {dotted(
            useFormat().time(entry.addedAt),
            isWaiting && t(`verdicts:kinds.${entry.meta.kind}`),
            person,
          )}
        </Text>
      </div>
      {isStruck ? (
        <Tag>{t('verdicts:outcomes.undone')}</Tag>
      ) : (
        <Tag tone={tone}>{isWaiting ? t('verdicts:pending') : headline}</Tag>
      )}
      <ActionIcon
        variant="subtle"
        color="gray"
        aria-label={t('desk:undoOf', { title: subject })}
        style={{ visibility: mayUndo ? undefined : 'hidden' }}
        {...writes(() => inTurn(() => undo(entry.id)))}
      >
        <IconArrowBackUp size={18} />
      </ActionIcon>
    </li>
  );
});

/** Drawn after the verdict, which is what the person at the desk is waiting for. */
const Lines = memo(function Lines({ entries }: { entries: readonly DeskEntry[] }) {
  const shown = entries
    .filter(({ meta, state }) => meta.kind !== 'undo' || state !== 'sent')
    .slice(-MAX_SHOWN)
    .reverse();
  return (
    <Panel title={t('desk:journal')} hint={shown.length === 0 && t('desk:noScans')}>
      {shown.length > 0 && (
        <ul className={classes.rows}>
          {shown.map((entry) => (
            <Line
              key={entry.id}
              entry={entry}
              isStruck={isUndone(entry, entries)}
              mayUndo={canUndo(entry, entries)}
            />
          ))}
        </ul>
      )}
    </Panel>
  );
});

export const Journal = () => <Lines entries={useDeferredValue(deskEntries.useValue())} />;
