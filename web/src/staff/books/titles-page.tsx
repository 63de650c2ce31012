import { Group, Paper, Stack, TextInput } from '@mantine/core';
import type { FoundTitle } from '../../../../src/catalogue/title.ts';
import { useValuesInUse } from '../../api/values-in-use.ts';
import { useFormat } from '../../language/format.ts';
import { titleOf } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { useAddressValue, useFilters } from '../../parts/address.ts';
import { asChoices, choicesOf } from '../../parts/choices.ts';
import { Filter } from '../../parts/filter.tsx';
import { SearchBox } from '../../parts/search-box.tsx';
import { SelectionBar, useSelection } from '../../parts/selection.tsx';
import { PagedTable } from '../../parts/table.tsx';
import { Availability } from '../../reader/book-card.tsx';
import { BooksFrame, NoBooks, ShelfFilters } from './books-frame.tsx';
import { Merge } from './merge.tsx';
import { TitleLine } from './title-line.tsx';
import { BOOK_FIELDS } from './words/fields.ts';
import { LISTS } from './words/lists.ts';

function Year({ name }: { name: 'yearFrom' | 'yearTo' }) {
  const label = useWords(LISTS)[name];
  const [year, setYear] = useAddressValue(name);
  return (
    <TextInput
      aria-label={label}
      placeholder={label}
      w={104}
      inputMode="numeric"
      maxLength={4}
      value={year}
      onChange={({ target }) => setYear(target.value.replace(/\D/g, ''))}
    />
  );
}

/** A year that is still being typed would match nothing, or everything. */
const whole = (year: string | null) => (year?.length === 4 ? year : null);

function Filters() {
  const t = useWords(LISTS);
  const { title, author, subjects: subject, callNumber, language } = useWords(BOOK_FIELDS);
  const { languageName } = useFormat();
  const [q, setQ] = useAddressValue('q');
  const languages = asChoices(useValuesInUse().languages, languageName);
  return (
    <>
      <Group gap="xs">
        <SearchBox label={t.search} value={q} onSearch={setQ} flex="1 1 160px" />
        <Filter
          name="in"
          label={t.searchIn}
          anyLabel={t.anyField}
          options={choicesOf({ title, author, subject, callNumber })}
        />
      </Group>
      <Group gap="xs">
        <Filter name="show" label={t.show} anyLabel={t.allTitles} options={choicesOf(t.shown)} />
        <ShelfFilters />
        <Filter name="language" label={language} anyLabel={t.anyLanguage} options={languages} />
        <Year name="yearFrom" />
        <Year name="yearTo" />
      </Group>
    </>
  );
}

export default function TitlesPage() {
  const t = useWords(LISTS);
  const names = useWords(BOOK_FIELDS);
  const selection = useSelection();
  const { show, yearFrom, yearTo, ...plain } = useFilters(
    'q',
    'in',
    'show',
    'location',
    'type',
    'language',
    'yearFrom',
    'yearTo',
  );
  const query = {
    ...plain,
    ...(show && { [show]: true }),
    yearFrom: whole(yearFrom),
    yearTo: whole(yearTo),
  };
  return (
    <BooksFrame>
      <Paper>
        <Stack gap="xs">
          <Filters />
          <PagedTable<FoundTitle>
            label={t.titles}
            path="/titles"
            query={query}
            empty={<NoBooks filters={query} />}
            columns={[
              selection.column<FoundTitle>(titleOf),
              {
                heading: names.title,
                cell: (title) => <TitleLine book={title} titleId={title.id} />,
              },
              { heading: names.callNumber, cell: ({ callNumber }) => callNumber },
              { heading: names.year, cell: ({ year }) => year },
              { heading: t.onShelf, cell: (title) => <Availability title={title} /> },
            ]}
          />
          <SelectionBar selection={selection}>
            <Merge ids={selection.ids} onDone={() => selection.setIds([])} />
          </SelectionBar>
        </Stack>
      </Paper>
    </BooksFrame>
  );
}
