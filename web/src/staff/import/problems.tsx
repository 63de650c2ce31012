import { Button, NativeSelect, Text } from '@mantine/core';
import { useState } from 'react';
import type { ProblemCode } from '../../../../src/imports/problems.ts';
import type { ShownProblem } from '../../../../src/imports/schemas.ts';
import type { Shape } from '../../api/reads.ts';
import { useFormat } from '../../language/format.ts';
import { useLanguage } from '../../language/language.ts';
import { useWords } from '../../language/words.ts';
import { Notice } from '../../parts/notice.tsx';
import { Panel } from '../../parts/page.tsx';
import { PagedTable } from '../../parts/table.tsx';
import { Tag } from '../../parts/tag.tsx';
import type { Job } from './job.ts';
import { PROBLEM_NAMES, PROBLEMS, PROBLEMS_IN_KOREAN } from './words/problems.ts';

type RowProblem = Shape<typeof ShownProblem>;

const TONES = { added: 'good', updated: 'info', skipped: 'warn' } as const;

const ANCHOR = 'import-problems';

const totalOf = ({ problemCounts }: Job) =>
  Object.values(problemCounts).reduce((sum, count) => sum + count, 0);

/** Beside the button that starts the import, since the list itself may be far down the page. */
export function ProblemsNotice({ job }: { job: Job }) {
  const t = useWords(PROBLEMS);
  const jump = () => document.getElementById(ANCHOR)?.focus();
  const show = (
    <Button size="xs" variant="default" onClick={jump}>
      {t.show}
    </Button>
  );
  return (
    totalOf(job) > 0 && (
      <Notice tone="warn" action={show}>
        {t.count(totalOf(job))}
      </Notice>
    )
  );
}

export function Problems({ job }: { job: Job }) {
  const t = useWords(PROBLEMS);
  const names = useWords(PROBLEM_NAMES);
  const { language } = useLanguage();
  const { number } = useFormat();
  const [chosen, setChosen] = useState('');
  const counts = Object.entries(job.problemCounts) as [ProblemCode, number][];
  if (counts.length === 0) return null;

  const code = chosen in job.problemCounts ? chosen : undefined;
  const kinds = counts.map(([value, count]) => ({
    value,
    label: `${names[value]} (${number(count)})`,
  }));
  const why = ({ code, value, message }: RowProblem) =>
    language === 'ko' ? PROBLEMS_IN_KOREAN[code].replace('{}', () => value) : message;
  const filter = (
    <NativeSelect
      id={ANCHOR}
      aria-label={t.kind}
      data={[{ value: '', label: `${t.all} (${number(totalOf(job))})` }, ...kinds]}
      value={code ?? ''}
      onChange={({ target }) => setChosen(target.value)}
    />
  );
  return (
    <Panel title={t.title} hint={t.hint} actions={filter}>
      <PagedTable<RowProblem>
        // A new preview has new problems, which are then read afresh.
        key={JSON.stringify(job.options)}
        label={t.title}
        path={`/imports/${job.id}/problems`}
        query={{ code, limit: 10 }}
        empty={job.startedAt && <Text c="dimmed">{t.cleared}</Text>}
        columns={[
          { heading: job.layout?.columns.length ? t.row : t.record, cell: ({ row }) => row },
          {
            heading: t.result,
            cell: ({ result }) => (
              <Tag tone={TONES[result]}>{(job.startedAt ? t.results : t.planned)[result]}</Tag>
            ),
          },
          {
            heading: t.why,
            cell: (problem) => (
              <Text size="sm" miw={200}>
                {why(problem)}
              </Text>
            ),
          },
        ]}
      />
    </Panel>
  );
}
