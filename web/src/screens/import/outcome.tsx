import { Group, Paper } from '@mantine/core';
import { post } from '../../api/calls.ts';
import { labelsAddedOn } from '../../components/books/label-links.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { Action } from '../../ui/action.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Verdict } from '../../ui/scanner/verdict.tsx';
import { Counts } from './counts.tsx';
import type { Job } from './job.ts';
import { JobFailure } from './job-failure.tsx';
import { Problems } from './problems.tsx';
import { Working } from './working.tsx';

const LISTS = { catalogue: '/titles', members: '/members', loans: '/loans' };

function Undo({ job, children }: { job: Job; children: string }) {
  return (
    <Action
      variant="default"
      request={post(`/imports/${job.id}/undo`)}
      confirm={{ title: t('import-result:undoQuestion'), text: t('import-result:undoText') }}
    >
      {children}
    </Action>
  );
}

function NextSteps({ job: { kind, counts, startedAt } }: { job: Job }) {
  const day = useFormat().isoDay(startedAt as string);
  const labels = kind === 'catalogue' ? labelsAddedOn(day) : '/labels?print=cards';
  return (
    <>
      <ButtonLink to="/desk">{t('import-result:openDesk')}</ButtonLink>
      <ButtonLink variant="default" to={LISTS[kind]}>
        {t(`import-result:see.${kind}`)}
      </ButtonLink>
      {counts.generated > 0 && (
        <ButtonLink variant="default" to={labels}>
          {t(`import-result:print.${kind}`)}
        </ButtonLink>
      )}
      {kind === 'catalogue' && (
        <ButtonLink variant="default" to="/import?kind=members">
          {t('import-result:importMembers')}
        </ButtonLink>
      )}
    </>
  );
}

/** An import from its start on. */
export function Outcome({ job }: { job: Job }) {
  const { status, kind } = job;
  if (status === 'undoing')
    return (
      <Working job={job} title={t('import-result:undoing')} hint={t('import-result:goesOn')} />
    );
  if (status === 'running') {
    return (
      <Working job={job} title={t('import-result:running')} hint={t('import-result:goesOn')}>
        <Undo job={job}>{t('import-result:stop')}</Undo>
      </Working>
    );
  }

  const another = (
    <ButtonLink variant="default" to={`/import?kind=${kind}`}>
      {t('import-result:another')}
    </ButtonLink>
  );
  if (status === 'undone') {
    const count = job.counts.kept;
    const kept = count > 0 ? t('import-result:kept', { count }) : t('import-result:keptNothing');
    return (
      <Verdict tone="plain" headline={t('import-result:undone')} details={[kept]}>
        {another}
      </Verdict>
    );
  }
  return (
    <>
      {status === 'done' && (
        <Verdict
          tone="good"
          headline={t('import-result:done')}
          details={[t(`import-result:doneHints.${kind}`)]}
        >
          <NextSteps job={job} />
        </Verdict>
      )}
      {status === 'unchanged' && (
        <Verdict
          tone="warn"
          headline={t('import-result:unchanged')}
          details={[t('import-result:unchangedHint')]}
        >
          {another}
        </Verdict>
      )}
      {status === 'failed' && (
        <Verdict
          tone="bad"
          headline={t('import-result:failed')}
          details={[t('import-result:failedHint')]}
        >
          {another}
        </Verdict>
      )}
      <JobFailure job={job} />
      <Paper>
        <Counts job={job} />
      </Paper>
      <Problems job={job} />
      {status !== 'unchanged' && (
        <Group>
          <Undo job={job}>{t('import-result:undo')}</Undo>
        </Group>
      )}
    </>
  );
}
