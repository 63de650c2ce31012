import { ActionIcon, Text } from '@mantine/core';
import { IconArrowBackUp } from '@tabler/icons-react';
import { memo, useDeferredValue } from 'react';
import { useFormat } from '../../language/format.ts';
import { dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { once } from '../../parts/clicks.ts';
import { Panel } from '../../parts/page.tsx';
import { Tag } from '../../parts/tag.tsx';
import { inTurn } from '../../scanner/turns.ts';
import { useEntryText } from '../entry-text.ts';
import { deskEntries } from '../station/outbox.ts';
import { type DeskEntry, isPending } from '../station/scan.ts';
import { canUndo, isUndone, undo } from '../station/sending.ts';
import { VERDICTS } from '../verdict-words.ts';
import { WORDS } from '../words.ts';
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
  const t = useWords(VERDICTS);
  const { undoOf } = useWords(WORDS);
  const { tone, headline, subject = '', person } = useEntryText()(entry);
  const isWaiting = isPending(entry);
  return (
    <li>
      <div className={classes.grow}>
        <Text truncate fw={500} td={isStruck ? 'line-through' : undefined}>
          {subject}
        </Text>
        <Text truncate size="sm" c="dimmed">
          {dotted(useFormat().time(entry.addedAt), isWaiting && t.kinds[entry.meta.kind], person)}
        </Text>
      </div>
      {isStruck ? (
        <Tag>{t.outcomes.undone}</Tag>
      ) : (
        <Tag tone={tone}>{isWaiting ? t.pending : headline}</Tag>
      )}
      <ActionIcon
        variant="subtle"
        color="gray"
        aria-label={undoOf(subject)}
        style={{ visibility: mayUndo ? undefined : 'hidden' }}
        onClick={once(() => inTurn(() => undo(entry.id)))}
      >
        <IconArrowBackUp size={18} />
      </ActionIcon>
    </li>
  );
});

/** Drawn after the verdict, which is what the person at the desk is waiting for. */
const Lines = memo(function Lines({ entries }: { entries: readonly DeskEntry[] }) {
  const t = useWords(WORDS);
  const shown = entries
    .filter(({ meta, state }) => meta.kind !== 'undo' || state !== 'sent')
    .slice(-MAX_SHOWN)
    .reverse();
  return (
    <Panel title={t.journal} hint={shown.length === 0 && t.noScans}>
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
