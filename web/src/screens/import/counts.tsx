import { t } from '../../i18n/messages.ts';
import { Figures } from '../../ui/figures.tsx';
import type { Job } from './job.ts';

export function Counts({ job: { kind, counts } }: { job: Job }) {
  const isCatalogue = kind === 'catalogue';
  return (
    <Figures
      figures={[
        { label: t('import-result:records'), value: counts.records },
        isCatalogue && { label: t('import-result:titles'), value: counts.titles, tone: 'good' },
        {
          label: t(`import-result:added.${kind}`),
          value: isCatalogue ? counts.books : counts.added,
          tone: 'good',
        },
        counts.generated > 0 && {
          label: t(`import-result:generated.${kind}`),
          value: counts.generated,
        },
        counts.updated > 0 && {
          label: t('import-result:updated'),
          value: counts.updated,
          tone: 'info',
        },
        counts.retired > 0 && {
          label: t('import-result:retired'),
          value: counts.retired,
          tone: 'info',
        },
        { label: t('import-result:skipped'), value: counts.skipped, tone: 'warn' },
      ]}
    />
  );
}
