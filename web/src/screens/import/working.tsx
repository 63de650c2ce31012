import { Group, Progress, Text } from '@mantine/core';
import type { ComponentProps } from 'react';
import { useFormat } from '../../i18n/format.ts';
import { Panel } from '../../ui/page.tsx';
import { isWorking, type Job } from './job.ts';

const FLOATING = {
  pos: 'fixed',
  top: 0,
  left: 0,
  right: 0,
  radius: 0,
  style: { zIndex: 300 },
} as const;
/** A bar with nothing in it looks broken. */
const LEAST_PERCENT = 3;

interface Props {
  job: Job;
  title: string;
}

export function ProgressBar({ job, title, isFloating }: Props & { isFloating?: boolean }) {
  const percent = Math.max(LEAST_PERCENT, isWorking(job) ? Math.round(job.progress * 100) : 0);
  return (
    <Progress
      value={percent}
      aria-label={title}
      animated
      transitionDuration={300}
      {...(isFloating ? FLOATING : { size: 'lg' })}
    />
  );
}

export function Working({ job, title, hint, children }: Props & ComponentProps<typeof Panel>) {
  const { percent } = useFormat();
  return (
    <div aria-busy>
      <Panel title={title} hint={hint}>
        <ProgressBar job={job} title={title} />
        <Group justify="space-between">
          <Text fw={600}>{percent(Math.floor(job.progress * 100) / 100)}</Text>
          {children}
        </Group>
      </Panel>
    </div>
  );
}
