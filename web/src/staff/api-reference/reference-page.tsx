import { Button, Group, Paper, SimpleGrid, Text } from '@mantine/core';
import { IconSearchOff } from '@tabler/icons-react';
import { useRead } from '../../api/reads.ts';
import { useWords } from '../../language/words.ts';
import { useAddressValue } from '../../parts/address.ts';
import { Empty } from '../../parts/empty.tsx';
import { Loaded } from '../../parts/loaded.tsx';
import { Page, Panel } from '../../parts/page.tsx';
import { SearchBox } from '../../parts/search-box.tsx';
import { Prose } from './fields.tsx';
import { type Description, type Operation, operationsOf } from './openapi.ts';
import { Route } from './route.tsx';
import { WORDS } from './words.ts';

/** Routes whose own line has every word or, where there are none, those that have them anywhere. */
function matching(operations: Operation[], sought: string) {
  const words = sought.toLowerCase().split(/\s+/);
  const hasAll = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const named = operations.filter(({ method, path, summary }) =>
    hasAll(`${method} ${path} ${summary}`),
  );
  return named.length > 0
    ? named
    : operations.filter((operation) => hasAll(JSON.stringify(operation)));
}

function RouteGroup({ tag, operations }: { tag: string; operations: Operation[] }) {
  const count = (
    <Text size="sm" c="dimmed">
      {useWords(WORDS).routes(operations.length)}
    </Text>
  );
  return (
    <div id={tag}>
      <Panel title={`/${tag}`} actions={count}>
        <div>
          {operations.map((operation) => (
            <Route key={operation.method + operation.path} operation={operation} />
          ))}
        </div>
      </Panel>
    </div>
  );
}

function Routes({ operations }: { operations: Operation[] }) {
  const t = useWords(WORDS);
  if (operations.length === 0)
    return (
      <Paper>
        <Empty icon={IconSearchOff} title={t.noMatch} hint={t.noMatchHint} />
      </Paper>
    );
  const tags = [...new Set(operations.map(({ tags }) => tags[0]))];
  return (
    <>
      <Group component="nav" aria-label={t.groups} gap={6}>
        {tags.map((tag) => (
          <Button key={tag} component="a" href={`#${tag}`} size="compact-xs" variant="default">
            /{tag}
          </Button>
        ))}
      </Group>
      {tags.map((tag) => (
        <RouteGroup
          key={tag}
          tag={tag}
          operations={operations.filter(({ tags }) => tags[0] === tag)}
        />
      ))}
    </>
  );
}

export default function ReferencePage() {
  const t = useWords(WORDS);
  const [q, setQ] = useAddressValue('q');
  const download = (
    <Button component="a" href="/openapi.json" download variant="default">
      {t.download}
    </Button>
  );
  return (
    <Page title={t.title} hint={t.hint} actions={download}>
      <SimpleGrid cols={{ base: 1, md: 3 }}>
        {t.basics.map(([title = '', hint]) => (
          <Panel key={title} title={title} hint={<Prose text={hint} />} />
        ))}
      </SimpleGrid>
      <SearchBox size="md" label={t.search} value={q} onSearch={setQ} />
      <Loaded read={useRead<Description>('/openapi.json')}>
        {(description) => <Routes operations={matching(operationsOf(description), q)} />}
      </Loaded>
    </Page>
  );
}
