import { get } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { TextLink } from '../../ui/links.tsx';
import { TablePanel } from '../../ui/table-panel.tsx';
import { Tag } from '../../ui/tag.tsx';
import { STATUS_TONES } from './job.ts';

/** Left out until there is a first import, so that a newcomer sees one thing to do. */
export function History() {
  const { instant, number } = useFormat();
  if (!useRead(get('/imports', { limit: 1 })).data?.items.length) return null;
  return (
    <TablePanel
      title={t('import-upload:earlier')}
      list={get('/imports', { limit: 10 })}
      empty={null}
      columns={[
        {
          heading: t('import-upload:file'),
          cell: ({ id, fileName }) => (
            <TextLink to={`/import/${id}`}>{fileName || t('import-upload:unnamed')}</TextLink>
          ),
        },
        {
          heading: t('import-upload:kind'),
          cell: ({ kind }) => t(`import-upload:kinds.${kind}.title`),
        },
        { heading: t('import-upload:when'), cell: ({ createdAt }) => instant(createdAt) },
        {
          heading: t('import-upload:status'),
          cell: ({ status }) => (
            <Tag tone={STATUS_TONES[status]}>{t(`import-upload:statuses.${status}`)}</Tag>
          ),
        },
        {
          heading: t('import-upload:added'),
          kind: 'number',
          cell: ({ startedAt, counts }) => startedAt && number(counts.added),
        },
      ]}
    />
  );
}
