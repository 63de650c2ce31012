import { IconCircleCheck } from '@tabler/icons-react';
import type { Book } from '../../../../src/catalogue/book.ts';
import type { Hold } from '../../../../src/circulation/holds/hold.ts';
import { useRead } from '../../api/reads.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { Empty } from '../../parts/empty.tsx';
import { ButtonLink } from '../../parts/links.tsx';
import { Panel } from '../../parts/page.tsx';
import { PagedTable } from '../../parts/table.tsx';
import { Tag } from '../../parts/tag.tsx';
import { codeToStore } from '../../scanner/typed-code.ts';
import { Restore, useHoldNews } from '../books/copy-state.tsx';
import { type Discrepancy, useBookColumns } from './columns.tsx';
import { toneOf } from './stocktake.ts';
import { WORDS } from './words.ts';

const SMALL = { size: 'xs', variant: 'default' };

/** A finding says what was so at the scan, so the book is asked whether it still is. */
function Restoring({ bookId }: { bookId: number }) {
  const t = useWords(WORDS);
  const state = useRead<Book>(`/books/${bookId}`).data?.state;
  if (state === 'circulating') return <Tag tone="good">{t.restored}</Tag>;
  return state && <Restore {...SMALL} id={bookId} from={state} />;
}

function Remedy({ finding, bookId, barcode }: Discrepancy) {
  const t = useWords(WORDS);
  const tell = useHoldNews(t.returned);
  if (finding === 'misplaced') return null;
  if (!bookId)
    return (
      <ButtonLink
        {...SMALL}
        to={`/titles/new?${new URLSearchParams({ barcode: codeToStore(barcode) })}`}
      >
        {t.addIt}
      </ButtonLink>
    );
  if (finding !== 'on-loan') return <Restoring bookId={bookId} />;
  return (
    <Action<{ hold: Hold | null }>
      {...SMALL}
      request={['POST', '/desk/returns', { barcode }]}
      onDone={tell}
    >
      {t.takeBack}
    </Action>
  );
}

export function Discrepancies({ path, list }: { path: string; list: 'unexpected' | 'on-loan' }) {
  const t = useWords(WORDS);
  return (
    <Panel title={t.lists[list]} hint={t.hints[list]}>
      <PagedTable<Discrepancy>
        label={t.lists[list]}
        path={`${path}/${list}`}
        empty={<Empty icon={IconCircleCheck} title={t.allWell[list]} />}
        columns={[
          ...useBookColumns(),
          {
            heading: t.finding,
            cell: ({ finding }) =>
              finding !== 'missing' && <Tag tone={toneOf(finding)}>{t.findings[finding]}</Tag>,
          },
          { heading: t.action, kind: 'actions', cell: (row) => <Remedy {...row} /> },
        ]}
      />
    </Panel>
  );
}
