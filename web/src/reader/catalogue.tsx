import { Checkbox, Group, Stack, Title } from '@mantine/core';
import { IconBooks, IconSearchOff } from '@tabler/icons-react';
import type { Title as FoundTitle } from '../../../src/catalogue/title.ts';
import { may, useSession } from '../api/session.ts';
import { useValuesInUse } from '../api/values-in-use.ts';
import { useFormat } from '../language/format.ts';
import { useWords } from '../language/words.ts';
import { useAddressValue, useFilters } from '../parts/address.ts';
import { asChoices } from '../parts/choices.ts';
import { Empty } from '../parts/empty.tsx';
import { Filter } from '../parts/filter.tsx';
import { ButtonLink } from '../parts/links.tsx';
import { Page } from '../parts/page.tsx';
import { Paged } from '../parts/paged.tsx';
import { SearchBox } from '../parts/search-box.tsx';
import { Availability, BookCard, BookList } from './book-card.tsx';
import { WORDS } from './words.ts';

/** Fills a grid of one, two or three columns. */
const PAGE_SIZE = 24;

function Filters() {
  const t = useWords(WORDS);
  const { languageName } = useFormat();
  const [available, setAvailable] = useAddressValue('available');
  const { languages, types } = useValuesInUse();
  return (
    <Group gap="sm" mih={36}>
      <Checkbox
        label={t.availableOnly}
        mr="auto"
        w={{ base: '100%', xs: 'auto' }}
        checked={available === 'true'}
        onChange={({ target }) => setAvailable(target.checked ? 'true' : '')}
      />
      <Filter
        name="language"
        label={t.language}
        anyLabel={t.anyLanguage}
        options={asChoices(languages, languageName)}
      />
      <Filter name="type" label={t.type} anyLabel={t.anyType} options={asChoices(types)} />
    </Group>
  );
}

function NoBooks() {
  const t = useWords(WORDS);
  return (
    <Empty icon={IconBooks} title={t.noBooks} hint={t.noBooksHint}>
      {may(useSession(), 'staff') && <ButtonLink to="/welcome">{t.addBooks}</ButtonLink>}
    </Empty>
  );
}

export default function Catalogue() {
  const t = useWords(WORDS);
  const [q, setQ] = useAddressValue('q');
  const query = useFilters('q', 'available', 'language', 'type');
  const isNarrowed = Object.values(query).some(Boolean);
  return (
    <Page title={t.catalogue}>
      <Stack gap="sm">
        <SearchBox size="lg" radius="lg" label={t.searchPrompt} value={q} onSearch={setQ} />
        <Filters />
      </Stack>
      <Paged<FoundTitle>
        path="/titles"
        query={{ ...query, limit: PAGE_SIZE }}
        empty={
          isNarrowed ? (
            <Empty icon={IconSearchOff} title={t.noMatch} hint={t.noMatchHint} />
          ) : (
            <NoBooks />
          )
        }
      >
        {(titles) => (
          <>
            <Title order={2} size="h4">
              {q ? t.results : t.newest}
            </Title>
            <BookList>
              {titles.map((title) => (
                <BookCard
                  key={title.id}
                  titleId={title.id}
                  book={title}
                  state={<Availability title={title} />}
                />
              ))}
            </BookList>
          </>
        )}
      </Paged>
    </Page>
  );
}
