import { Button, Group, Text } from '@mantine/core';
import { type Instruction, instructions } from '../../../components/scans/instructions.ts';
import { explainRefusal } from '../../../i18n/errors.ts';
import { useFormat } from '../../../i18n/format.ts';
import { labelled, t } from '../../../i18n/messages.ts';
import { dotted } from '../../../i18n/names.ts';
import { Panel } from '../../../ui/page.tsx';
import { writes } from '../../../ui/second-taps.ts';
import { Tag } from '../../../ui/tag.tsx';
import { useKeptRows } from '../kept-rows.ts';
import { useNameFor } from '../scanned-names.ts';
import { awaitedKeys } from '../station/sending.ts';
import { station } from '../station/station.ts';
import classes from './desk.module.css';

function Line({ instruction, isDone }: { instruction: Instruction; isDone: boolean }) {
  const { key, name, kind, label, barcode, heldFor, lostBy, reasons, scannedAt } = instruction;
  const { title = label } = useNameFor(label, barcode);
  const details = [
    heldFor && t('verdicts:heldFor', { name: heldFor }),
    lostBy && t('verdicts:lostBy', { name: lostBy }),
    ...reasons.map((code) => explainRefusal({ code })),
    name === 'forReview' && t('verdicts:reviewAdvice'),
    name === 'refused' && t('verdicts:waitsForStaff'),
  ];
  return (
    <li>
      <div className={classes.grow}>
        <Group gap="xs">
          <Tag tone={isDone ? 'plain' : name === 'refused' ? 'bad' : 'warn'}>
            {name === 'refused' ? t(`verdicts:refused.${kind}`) : t(`verdicts:outcomes.${name}`)}
          </Tag>
          <Text fw={600} td={isDone ? 'line-through' : undefined}>
            {title}
          </Text>
        </Group>
        <Text>{details.filter(Boolean).join(' ')}</Text>
        <Text size="sm" c="dimmed">
          {dotted(barcode !== title && barcode, useFormat().instant(scannedAt))}
        </Text>
      </div>
      <Button
        size="xs"
        variant="default"
        disabled={isDone}
        aria-label={labelled(t('desk:markDone'), title)}
        onMouseDown={(event) => event.preventDefault()}
        {...writes(() => instructions.remove(key))}
      >
        {t('desk:markDone')}
      </Button>
    </li>
  );
}

function Lines() {
  const awaited = awaitedKeys.useValue();
  const open = instructions.useAll().filter(({ key }) => !awaited.includes(key));
  const oldestFirst = open.toSorted((a, b) => a.scannedAt - b.scannedAt);
  const rows = useKeptRows(oldestFirst, ({ key }) => key);
  if (rows.length === 0) return null;
  return (
    <Panel title={t('desk:instructions')} hint={t('desk:instructionsHint')}>
      <ul className={classes.rows}>
        {rows.map(({ key, item, isGone }) => (
          <Line key={key} instruction={item} isDone={isGone} />
        ))}
      </ul>
    </Panel>
  );
}

/** What late answers have asked for. One that is done keeps its place until the next scan. */
export function Instructions() {
  const latestId = station.usePart(({ latest }) => (latest?.kind === 'entry' ? latest.id : 0));
  return <Lines key={latestId} />;
}
