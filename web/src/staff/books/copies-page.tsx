import { Group, Paper, Stack } from '@mantine/core';
import { COMMON } from '../../language/common.ts';
import { useWords } from '../../language/words.ts';
import { useAddressValue, useFilters } from '../../parts/address.ts';
import { choicesOf } from '../../parts/choices.ts';
import { Filter, useChoice } from '../../parts/filter.tsx';
import { SearchBox } from '../../parts/search-box.tsx';
import { codeToStore } from '../../scanner/typed-code.ts';
import { BooksFrame, NoBooks, ShelfFilters } from './books-frame.tsx';
import { CopyTable } from './copy-table.tsx';
import { TitleLine } from './title-line.tsx';
import { BOOK_FIELDS } from './words/fields.ts';
import { LISTS } from './words/lists.ts';

export default function CopiesPage() {
  const t = useWords(LISTS);
  const { bookStatuses } = useWords(COMMON);
  const { title } = useWords(BOOK_FIELDS);
  const [barcode, setBarcode] = useAddressValue('barcode');
  const filters = useFilters('barcode', 'status', 'location', 'type');
  const [sort, sortChoice] = useChoice('sort', t.order, { newest: t.newest, oldest: t.oldest });
  return (
    <BooksFrame>
      <Paper>
        <Stack gap="xs">
          <Group gap="xs">
            <SearchBox
              label={t.findBarcode}
              value={barcode}
              onSearch={setBarcode}
              maxLength={64}
              flex="1 1 240px"
            />
            <Filter
              name="status"
              label={t.status}
              anyLabel={t.anyStatus}
              options={choicesOf({ ...bookStatuses, withdrawn: t.setAside })}
            />
            <ShelfFilters />
            {sortChoice}
          </Group>
          <CopyTable
            query={{ ...filters, barcode: codeToStore(barcode) || null, sort }}
            empty={<NoBooks filters={filters} />}
            column={{
              heading: title,
              cell: (book) => <TitleLine book={book} titleId={book.titleId} />,
            }}
          />
        </Stack>
      </Paper>
    </BooksFrame>
  );
}
