import { Text } from '@mantine/core';
import type { Absentee as AbsenteeSchema } from '../../../../src/imports/schemas.ts';
import { readAll } from '../../api/read-all.ts';
import type { Shape } from '../../api/reads.ts';
import { COMMON } from '../../language/common.ts';
import { useFormat } from '../../language/format.ts';
import { classOf, dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { Panel } from '../../parts/page.tsx';
import { type Selection, SelectionBar } from '../../parts/selection.tsx';
import { PagedTable } from '../../parts/table.tsx';
import type { Job } from './job.ts';
import { PREVIEW } from './words/preview.ts';

type Absentee = Shape<typeof AbsenteeSchema>;

/** `3-2-14`: grade, class and number. */
export const placeOf = (person: Pick<Absentee, 'grade' | 'group' | 'number'>) =>
  [classOf(person), person.number].filter(Boolean).join('-');

export function Absent({ job, selection }: { job: Job; selection: Selection }) {
  const t = useWords(PREVIEW);
  const { due } = useWords(COMMON);
  const { dayWithWeekday } = useFormat();
  const path = `/imports/${job.id}/absent`;
  const title = t.absent(job.counts.absent);
  const loansOf = ({ loans }: Absentee) =>
    loans.map((loan) => (
      <Text key={loan.id} size="sm" c="var(--warn)">
        {dotted(loan.title, loan.barcode, due(dayWithWeekday(loan.dueOn)))}
      </Text>
    ));
  return (
    <Panel title={title} hint={t.absentHint}>
      <SelectionBar selection={selection} all={() => readAll<Absentee>(path)} />
      <PagedTable<Absentee>
        key={JSON.stringify(job.options)}
        label={title}
        path={path}
        query={{ limit: 10 }}
        empty={null}
        columns={[
          selection.column(({ name, card }) => dotted(name, card)),
          { heading: t.name, cell: ({ name }) => name },
          { heading: t.class, cell: placeOf },
          { heading: t.card, cell: ({ card }) => card },
          { heading: t.stillHas, cell: loansOf },
        ]}
      />
    </Panel>
  );
}
