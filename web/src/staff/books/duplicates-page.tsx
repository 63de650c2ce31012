import { Group, NativeSelect, Paper, SimpleGrid, Text } from '@mantine/core';
import { IconCircleCheck } from '@tabler/icons-react';
import type { Duplicates } from '../../../../src/catalogue/duplicates.ts';
import { useWords } from '../../language/words.ts';
import { choicesOf } from '../../parts/choices.ts';
import { Empty } from '../../parts/empty.tsx';
import { Paged } from '../../parts/paged.tsx';
import { useAddressValue } from '../../parts/search-box.tsx';
import { BooksPage } from './books-page.tsx';
import { Merge, useEdition } from './merge.tsx';
import { TitleLine } from './title-line.tsx';
import { LISTS } from './words/lists.ts';

function Lookalikes({ titles }: Duplicates) {
  const edition = useEdition();
  const mostCopiesFirst = titles.toSorted((a, b) => b.copies - a.copies);
  return (
    <Paper p="md">
      <Group align="start">
        <SimpleGrid cols={{ base: 1, md: 2 }} flex="1 1 260px">
          {titles.map((title) => (
            <TitleLine key={title.id} book={title} titleId={title.id}>
              <Text size="sm">{edition(title)}</Text>
            </TitleLine>
          ))}
        </SimpleGrid>
        <Merge ids={mostCopiesFirst.map(({ id }) => id)} />
      </Group>
    </Paper>
  );
}

export default function DuplicatesPage() {
  const t = useWords(LISTS);
  const [by, setBy] = useAddressValue('by', 'title');
  return (
    <BooksPage>
      <Group justify="space-between">
        <Text c="dimmed" flex="1 1 300px">
          {t.duplicatesHint}
        </Text>
        <NativeSelect
          aria-label={t.compareBy}
          data={choicesOf({ title: t.sameTitle, isbn: t.sameIsbn })}
          value={by}
          onChange={({ target }) => setBy(target.value)}
        />
      </Group>
      <Paged<Duplicates>
        path="/titles/duplicates"
        query={{ by }}
        empty={
          <Paper>
            <Empty icon={IconCircleCheck} title={t.noDuplicates} hint={t.noDuplicatesHint} />
          </Paper>
        }
      >
        {(groups) => groups.map(({ titles }) => <Lookalikes key={titles[0]?.id} titles={titles} />)}
      </Paged>
    </BooksPage>
  );
}
