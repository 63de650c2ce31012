import { Stack } from '@mantine/core';
import { useEffect } from 'react';
import type { NewYear } from '../../../../../shared/api/school-years.ts';
import { post } from '../../../api/calls.ts';
import { t } from '../../../i18n/messages.ts';
import { classOf, dotted } from '../../../i18n/names.ts';
import { Figures } from '../../../ui/figures.tsx';
import { Form } from '../../../ui/form.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Panel } from '../../../ui/page.tsx';
import { type Column, DataTable } from '../../../ui/table.tsx';
import {
  changesOf,
  mergedClasses,
  type Person,
  type PlannedClass,
  pupilsOf,
  targetOf,
  withAction,
} from './plan.ts';

/** The plan as it was when Preview was pressed, so that what is sent is what was shown. */
export interface Previewed extends Omit<NewYear, 'moves' | 'leavers'> {
  classes: PlannedClass[];
  others: Person[];
}

const personColumns = (): Column<Person>[] => [
  { heading: t('staff:name'), cell: ({ name }) => name },
  { heading: t('staff:class'), cell: classOf },
  { heading: t('staff:category'), cell: ({ category }) => category },
];

function Leavers({ leavers }: { leavers: Person[] }) {
  const title = t('classes:year.leavers', { count: leavers.length });
  const books = ({ loans }: Person) => dotted(...loans.map((loan) => loan.title));
  return (
    <Panel title={title} hint={t('classes:year.leaversHint')}>
      <DataTable
        label={title}
        items={leavers.toSorted((a, b) => b.loans.length - a.loans.length)}
        columns={[...personColumns(), { heading: t('classes:stillOut'), cell: books }]}
      />
    </Panel>
  );
}

function Moves({ classes }: { classes: PlannedClass[] }) {
  const merged = mergedClasses(classes);
  const staying = withAction(classes, 'stay');
  const next = (row: PlannedClass) =>
    staying.includes(row) ? t('classes:year.actions.stay') : classOf(targetOf(row));
  return (
    <Panel title={t('classes:year.nextClasses')}>
      {merged.length > 0 && (
        <Notice tone="warn">{t('classes:year.merged', { names: merged.join(', ') })}</Notice>
      )}
      <DataTable
        label={t('classes:year.nextClasses')}
        items={[...staying, ...withAction(classes, 'move')]}
        columns={[
          { heading: t('staff:class'), cell: classOf },
          { heading: t('classes:year.pupils'), cell: ({ pupils }) => pupils.length },
          { heading: t('classes:year.nextClass'), cell: next },
        ]}
      />
    </Panel>
  );
}

interface Props {
  plan: Previewed;
  onBack: () => void;
  onDone: () => void;
}

export function Preview({ plan: { classes, others, ...terms }, onBack, onDone }: Props) {
  useEffect(() => void window.scrollTo(0, 0), []);
  const leavers = pupilsOf(withAction(classes, 'leave'));
  const borrowers = leavers.filter(({ loans }) => loans.length > 0);
  const books = borrowers.flatMap(({ loans }) => loans).length;
  const moved = pupilsOf(withAction(classes, 'move')).length;
  const staying = others.length + pupilsOf(withAction(classes, 'stay')).length;
  const othersTitle = t('classes:year.others', { count: others.length });
  return (
    <Form
      request={() => post('/school-years', { ...terms, ...changesOf(classes) })}
      submit={t('classes:year.start', { moved, retired: leavers.length })}
      submitLook={{ disabled: moved + leavers.length === 0 }}
      onBack={onBack}
      onDone={onDone}
    >
      <Stack gap="lg">
        <Notice tone="info">{t('classes:year.notYet')}</Notice>
        <Figures
          figures={[
            { label: t('staff:leavers'), value: leavers.length },
            { label: t('classes:year.withBooks'), value: borrowers.length, tone: 'warn' },
            { label: t('classes:year.books'), value: books, tone: 'warn' },
            { label: t('classes:year.toMove'), value: moved },
            { label: t('classes:year.staying'), value: staying },
          ]}
        />
        {leavers.length > 0 && <Leavers leavers={leavers} />}
        <Moves classes={classes} />
        {others.length > 0 && (
          <Panel title={othersTitle}>
            <DataTable label={othersTitle} items={others} columns={personColumns()} />
          </Panel>
        )}
      </Stack>
    </Form>
  );
}
