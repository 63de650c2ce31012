import { Text } from '@mantine/core';
import type { Discrepancy as DiscrepancySchema } from '../../../../shared/api/stocktakes.ts';
import type { Shape } from '../../api/reads.ts';
import { t } from '../../i18n/messages.ts';
import { Hint } from '../../ui/hint.tsx';
import { TextLink } from '../../ui/links.tsx';
import type { Column } from '../../ui/table.tsx';

export type Discrepancy = Shape<typeof DiscrepancySchema>;

/** What every list of a stocktake says about a book. */
export function bookColumns(): Column<Discrepancy>[] {
  return [
    {
      heading: t('book-fields:barcode'),
      cell: ({ bookId, barcode }) =>
        bookId ? <TextLink to={`/titles/copies/${bookId}`}>{barcode}</TextLink> : barcode,
    },
    {
      heading: t('book-fields:title'),
      cell: ({ title, author }) => (
        <>
          <Text size="sm" fw={600} lineClamp={2} miw={160}>
            {title}
          </Text>
          <Hint lineClamp={1}>{author}</Hint>
        </>
      ),
    },
    { heading: t('book-fields:callNumber'), cell: ({ callNumber }) => callNumber },
    { heading: t('book-fields:location'), cell: ({ location }) => location },
  ];
}
