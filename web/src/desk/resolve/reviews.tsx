import { Group } from '@mantine/core';
import { IconClockCheck } from '@tabler/icons-react';
import type { ScanReview } from '../../../../src/circulation/desk/reviews.ts';
import type { Shape } from '../../api/reads.ts';
import { useFormat } from '../../language/format.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { Empty } from '../../parts/empty.tsx';
import { Overridable } from '../../parts/overridable.tsx';
import { Panel } from '../../parts/page.tsx';
import { PagedTable } from '../../parts/table.tsx';
import { toast } from '../../parts/toasts.tsx';
import { VERDICTS } from '../verdict-words.ts';
import { WORDS } from './words.ts';

type Review = Shape<typeof ScanReview>;

function Decision({ review: { id } }: { review: Review }) {
  const t = useWords(WORDS);
  return (
    <Group gap="xs" justify="end" wrap="nowrap">
      <Overridable
        path={`/desk/reviews/${id}/apply`}
        label={t.apply}
        onDone={() => toast(t.applied)}
      />
      <Action size="xs" variant="default" request={['DELETE', `/desk/reviews/${id}`]}>
        {useWords(VERDICTS).dismiss}
      </Action>
    </Group>
  );
}

export function Reviews() {
  const t = useWords(WORDS);
  const { kinds } = useWords(VERDICTS);
  const { instant } = useFormat();
  return (
    <Panel title={t.reviews} hint={t.reviewsHint}>
      <PagedTable<Review>
        label={t.reviews}
        path="/desk/reviews"
        empty={<Empty icon={IconClockCheck} title={t.noReviews} hint={t.noReviewsHint} />}
        columns={[
          { heading: t.scannedAt, cell: ({ scannedAt }) => instant(scannedAt) },
          { heading: t.scan, cell: ({ scan }) => kinds[scan] },
          { heading: t.book, cell: ({ title, barcode }) => `${title} · ${barcode}` },
          { heading: t.member, cell: ({ memberName }) => memberName },
          { heading: t.actions, kind: 'actions', cell: (review) => <Decision review={review} /> },
        ]}
      />
    </Panel>
  );
}
