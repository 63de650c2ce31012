import { Button, NativeSelect, Text } from '@mantine/core';
import i18next from 'i18next';
import { useState } from 'react';
import { describeRowProblem, type ProblemCode } from '../../../../shared/api/import-problems.ts';
import { get } from '../../api/calls.ts';
import { useFormat } from '../../i18n/format.ts';
import { t, texts } from '../../i18n/messages.ts';
import { Notice } from '../../ui/notice.tsx';
import { Panel } from '../../ui/page.tsx';
import { PagedTable } from '../../ui/table.tsx';
import { Tag } from '../../ui/tag.tsx';
import type { Job } from './job.ts';

const TONES = { added: 'good', updated: 'info', skipped: 'warn' } as const;

const ANCHOR = 'import-problems';

const totalOf = ({ problemCounts }: Job) =>
  Object.values(problemCounts).reduce((sum, count) => sum + count, 0);

/** Beside the button that starts the import, since the list itself may be far down the page. */
export function ProblemsNotice({ job }: { job: Job }) {
  const jump = () => document.getElementById(ANCHOR)?.focus();
  const show = (
    <Button size="xs" variant="default" onClick={jump}>
      {t('import-problems:show')}
    </Button>
  );
  return (
    totalOf(job) > 0 && (
      <Notice tone="warn" action={show}>
        {t('import-problems:count', { count: totalOf(job) })}
      </Notice>
    )
  );
}

export function Problems({ job }: { job: Job }) {
  const names = texts('import-problems:names');
  const { number } = useFormat();
  const [chosen, setChosen] = useState('');
  const counts = Object.entries(job.problemCounts) as [ProblemCode, number][];
  if (counts.length === 0) return null;

  const code = counts.find(([value]) => value === chosen)?.[0];
  const kinds = counts.map(([value, count]) => ({
    value,
    label: `${names[value]} (${number(count)})`,
  }));
  const filter = (
    <NativeSelect
      id={ANCHOR}
      aria-label={t('import-problems:kind')}
      data={[
        { value: '', label: `${t('import-problems:all')} (${number(totalOf(job))})` },
        ...kinds,
      ]}
      value={code ?? ''}
      onChange={({ target }) => setChosen(target.value)}
    />
  );
  return (
    <Panel title={t('import-problems:title')} hint={t('import-problems:hint')} actions={filter}>
      <PagedTable
        // A new preview has new problems, which are then read afresh.
        key={JSON.stringify(job.options)}
        label={t('import-problems:title')}
        list={get(`/imports/${job.id}/problems`, { code, limit: 10 })}
        empty={job.startedAt && <Text c="dimmed">{t('import-problems:cleared')}</Text>}
        columns={[
          {
            heading: job.layout?.columns.length
              ? t('import-problems:row')
              : t('import-problems:record'),
            cell: ({ row }) => row,
          },
          {
            heading: t('import-problems:result'),
            cell: ({ result }) => (
              <Tag tone={TONES[result]}>
                {t(`import-problems:${job.startedAt ? 'results' : 'planned'}.${result}`)}
              </Tag>
            ),
          },
          {
            heading: t('import-problems:why'),
            cell: (problem) => (
              <Text size="sm" miw={200}>
                {describeRowProblem(i18next, problem)}
              </Text>
            ),
          },
        ]}
      />
    </Panel>
  );
}
