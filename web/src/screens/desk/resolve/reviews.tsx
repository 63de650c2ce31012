import { Group } from '@mantine/core';
import { IconClockCheck } from '@tabler/icons-react';
import type { ScanReview } from '../../../../../shared/api/desk.ts';
import { get, post, remove } from '../../../api/calls.ts';
import type { Shape } from '../../../api/reads.ts';
import { Overridable } from '../../../components/loans/overridable.tsx';
import { useFormat } from '../../../i18n/format.ts';
import { t } from '../../../i18n/messages.ts';
import { Action } from '../../../ui/action.tsx';
import { Empty } from '../../../ui/empty.tsx';
import { Panel } from '../../../ui/page.tsx';
import { PagedTable } from '../../../ui/table.tsx';
import { toast } from '../../../ui/toasts.tsx';

type Review = Shape<typeof ScanReview>;

function Decision({ review: { id } }: { review: Review }) {
  return (
    <Group gap="xs" justify="end" wrap="nowrap">
      <Overridable
        request={(override) => post(`/desk/reviews/${id}/apply`, { override })}
        label={t('resolve:apply')}
        onDone={() => toast(t('resolve:applied'))}
      />
      <Action size="xs" variant="default" request={remove(`/desk/reviews/${id}`)}>
        {t('verdicts:dismiss')}
      </Action>
    </Group>
  );
}

export function Reviews() {
  const { instant } = useFormat();
  return (
    <Panel title={t('resolve:reviews')} hint={t('resolve:reviewsHint')}>
      <PagedTable
        label={t('resolve:reviews')}
        list={get('/desk/reviews')}
        empty={
          <Empty
            icon={IconClockCheck}
            title={t('resolve:noReviews')}
            hint={t('resolve:noReviewsHint')}
          />
        }
        columns={[
          { heading: t('resolve:scannedAt'), cell: ({ scannedAt }) => instant(scannedAt) },
          { heading: t('resolve:scan'), cell: ({ scan }) => t(`verdicts:kinds.${scan}`) },
          { heading: t('resolve:book'), cell: ({ title, barcode }) => `${title} · ${barcode}` },
          { heading: t('resolve:member'), cell: ({ memberName }) => memberName },
          {
            heading: t('resolve:actions'),
            kind: 'actions',
            cell: (review) => <Decision review={review} />,
          },
        ]}
      />
    </Panel>
  );
}
