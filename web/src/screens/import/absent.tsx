import { Text } from '@mantine/core';
import type { Absentee as AbsenteeSchema } from '../../../../shared/api/imports.ts';
import { get } from '../../api/calls.ts';
import { readAll, type Shape } from '../../api/reads.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { classOf, dotted } from '../../i18n/names.ts';
import { Panel } from '../../ui/page.tsx';
import { type Selection, SelectionBar } from '../../ui/selection.tsx';
import { PagedTable } from '../../ui/table.tsx';
import type { Job } from './job.ts';

type Absentee = Shape<typeof AbsenteeSchema>;

/** `3-2-14`: grade, class and number. */
export const placeOf = (person: Pick<Absentee, 'grade' | 'group' | 'number'>) =>
  [classOf(person), person.number].filter(Boolean).join('-');

export function Absent({ job, selection }: { job: Job; selection: Selection }) {
  const { dayWithWeekday } = useFormat();
  const path = `/imports/${job.id}/absent` as const;
  const title = t('import-preview:absent', { count: job.counts.absent });
  const loansOf = ({ loans }: Absentee) =>
    loans.map((loan) => (
      <Text key={loan.id} size="sm" c="var(--warn)">
        {dotted(loan.title, loan.barcode, t('common:due', { day: dayWithWeekday(loan.dueOn) }))}
      </Text>
    ));
  return (
    <Panel title={title} hint={t('import-preview:absentHint')}>
      <SelectionBar selection={selection} all={() => readAll(get(path))} />
      <PagedTable
        key={JSON.stringify(job.options)}
        label={title}
        list={get(path, { limit: 10 })}
        empty={null}
        columns={[
          selection.column<Absentee>(({ name, card }) => dotted(name, card)),
          { heading: t('import-preview:name'), cell: ({ name }) => name },
          { heading: t('import-preview:class'), cell: placeOf },
          { heading: t('import-preview:card'), cell: ({ card }) => card },
          { heading: t('import-preview:stillHas'), cell: loansOf },
        ]}
      />
    </Panel>
  );
}
