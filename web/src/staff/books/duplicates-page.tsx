import { Group, Paper, SimpleGrid, Text } from '@mantine/core';
import { IconCircleCheck } from '@tabler/icons-react';
import type { Duplicates } from '../../../../src/catalogue/duplicates.ts';
import { useWords } from '../../language/words.ts';
import { Empty } from '../../parts/empty.tsx';
import { useChoice } from '../../parts/filter.tsx';
import { Paged } from '../../parts/paged.tsx';
import { BooksFrame } from './books-frame.tsx';
import { Merge } from './merge.tsx';
import { EditionLine } from './title-line.tsx';
import { LISTS } from './words/lists.ts';

function Lookalikes({ titles }: Duplicates) {
  const mostCopiesFirst = titles.toSorted((a, b) => b.copies - a.copies);
  return (
    <Paper p="md">
      <Group align="start">
        <SimpleGrid cols={{ base: 1, md: 2 }} flex="1 1 260px">
          {titles.map((title) => (
            <EditionLine key={title.id} title={title} isLink />
          ))}
        </SimpleGrid>
        <Merge ids={mostCopiesFirst.map(({ id }) => id)} />
      </Group>
    </Paper>
  );
}

export default function DuplicatesPage() {
  const t = useWords(LISTS);
  const [by, byChoice] = useChoice('by', t.compareBy, { title: t.sameTitle, isbn: t.sameIsbn });
  return (
    <BooksFrame>
      <Group justify="space-between">
        <Text c="dimmed" flex="1 1 300px">
          {t.duplicatesHint}
        </Text>
        {byChoice}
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
    </BooksFrame>
  );
}
