import { Button, Checkbox, Group, NativeSelect, TextInput } from '@mantine/core';
import { useId } from 'react';
import { t, texts } from '../../../i18n/messages.ts';
import { classOf } from '../../../i18n/names.ts';
import { choicesOf } from '../../../ui/choices.ts';
import { Panel } from '../../../ui/page.tsx';
import { DataTable } from '../../../ui/table.tsx';
import { Tag } from '../../../ui/tag.tsx';
import type { Fate, PlannedClass } from './plan.ts';
import type { Choosing } from './who-moves.tsx';

const ACTIONS = ['move', 'leave', 'stay'] as const;
const PARTS = ['grade', 'group'] as const;

export function ClassFates({ classes, choices, onChange }: Choosing & { classes: PlannedClass[] }) {
  const listId = useId();
  function change(changed: PlannedClass[], to: Partial<Fate>) {
    const fates = Object.fromEntries(changed.map(({ id, fate }) => [id, { ...fate, ...to }]));
    onChange({ ...choices, fates: { ...choices.fates, ...fates } });
  }

  const action = (row: PlannedClass) => (
    <NativeSelect
      aria-label={t('classes:year.fateOf', { name: classOf(row) })}
      w={140}
      data={choicesOf(texts('classes:year.actions'))}
      value={row.fate.action}
      onChange={({ target }) =>
        change([row], { action: ACTIONS.find((each) => each === target.value) ?? 'stay' })
      }
    />
  );

  const field = (row: PlannedClass, part: (typeof PARTS)[number]) => (
    <TextInput
      key={part}
      aria-label={t(`classes:year.next.${part}`, { name: classOf(row) })}
      placeholder={t(`staff:${part}`)}
      list={listId + part}
      w={130}
      maxLength={100}
      autoComplete="off"
      required={part === (row.grade === null ? 'group' : 'grade')}
      value={row.fate[part]}
      onChange={({ target }) => change([row], { [part]: target.value })}
    />
  );

  function target(row: PlannedClass) {
    const { action, grade } = row.fate;
    const sameGrade = classes.filter((other) => row.grade !== null && other.grade === row.grade);
    const differs = ({ fate }: PlannedClass) =>
      fate.action !== action || (action === 'move' && fate.grade !== grade);
    return (
      <Group gap="xs">
        {action === 'move' && PARTS.map((part) => field(row, part))}
        {row.isUnclear && <Tag tone="warn">{t('classes:year.unclear')}</Tag>}
        {row.id in choices.fates && sameGrade.some(differs) && (
          <Button variant="subtle" size="xs" onClick={() => change(sameGrade, { action, grade })}>
            {t('classes:year.wholeGrade')}
          </Button>
        )}
      </Group>
    );
  }

  return (
    <Panel title={t('classes:year.where')} hint={t('classes:year.whereHint')}>
      <DataTable
        label={t('classes:year.where')}
        items={classes}
        columns={[
          { heading: t('staff:class'), cell: classOf },
          { heading: t('classes:year.pupils'), cell: ({ pupils }) => pupils.length },
          { heading: t('classes:after'), cell: action },
          { heading: t('classes:year.nextClass'), cell: target },
        ]}
      />
      {PARTS.map((part) => (
        <datalist key={part} id={listId + part}>
          {Array.from(new Set(classes.flatMap((row) => row[part] ?? [])), (value) => (
            <option key={value} value={value} />
          ))}
        </datalist>
      ))}
      <Checkbox
        label={t('classes:clearNumbers')}
        checked={!choices.keepNumbers}
        onChange={({ target }) => onChange({ ...choices, keepNumbers: !target.checked })}
      />
    </Panel>
  );
}
