import { explainRefusal } from '../../i18n/errors.ts';
import { Notice } from '../../ui/notice.tsx';
import type { Job } from './job.ts';

/** An older library's failures have no reason, and only their `detail` says what was wrong. */
export const JobFailure = ({ job: { failure } }: { job: Job }) =>
  failure && (
    <Notice tone="bad">{failure.reason ? explainRefusal(failure) : failure.detail}</Notice>
  );
