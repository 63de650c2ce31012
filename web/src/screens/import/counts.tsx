import { t } from '../../i18n/messages.ts';
import { Figures } from '../../ui/figures.tsx';
import type { Tone } from '../../ui/tag.tsx';
import type { Job } from './job.ts';

export function Counts({ job: { kind, counts } }: { job: Job }) {
  const isCatalogue = kind === 'catalogue';
  const added = isCatalogue ? counts.books : counts.added;
  const figure = (name: 'records' | 'titles' | 'updated' | 'retired' | 'skipped', tone?: Tone) => ({
    label: t(`import-result:${name}`),
    value: counts[name],
    tone,
  });
  return (
    <Figures
      figures={[
        figure('records'),
        isCatalogue && figure('titles', 'good'),
        { label: t(`import-result:added.${kind}`), value: added, tone: 'good' },
        counts.generated > 0 && {
          label: t(`import-result:generated.${kind}`),
          value: counts.generated,
        },
        counts.updated > 0 && figure('updated', 'info'),
        counts.retired > 0 && figure('retired', 'info'),
        figure('skipped', 'warn'),
      ]}
    />
  );
}
