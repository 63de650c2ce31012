import { Group, NativeSelect, Paper, Stack } from '@mantine/core';
import { COMMON } from '../../language/common.ts';
import { useWords } from '../../language/words.ts';
import { choicesOf } from '../../parts/choices.ts';
import { Filter, useFilters } from '../../parts/filter.tsx';
import { SearchBox, useAddressValue } from '../../parts/search-box.tsx';
import { codeToStore } from '../../scanner/typed-code.ts';
import { BooksPage, NoBooks, ShelfFilters } from './books-page.tsx';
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
  const [sort, setSort] = useAddressValue('sort', 'newest');
  return (
    <BooksPage>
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
            <NativeSelect
              aria-label={t.order}
              data={choicesOf({ newest: t.newest, oldest: t.oldest })}
              value={sort}
              onChange={({ target }) => setSort(target.value)}
            />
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
    </BooksPage>
  );
}
