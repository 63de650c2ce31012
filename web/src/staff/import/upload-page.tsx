import { Anchor, Stack, Text, Title } from '@mantine/core';
import { IconArrowsExchange, IconBooks, IconUsers } from '@tabler/icons-react';
import { useLocation } from 'wouter';
import { useWrite } from '../../api/writes.ts';
import { useWords } from '../../language/words.ts';
import { useAddressChoice } from '../../parts/address.ts';
import { ChoiceCards } from '../../parts/choice-cards.tsx';
import { DetailedFailure } from '../../parts/detailed-failure.tsx';
import { FileDrop } from '../../parts/file-drop.tsx';
import { History } from './history.tsx';
import { TransferFrame } from './transfer-frame.tsx';
import { START } from './words/start.ts';

const KINDS = [
  { value: 'catalogue', icon: IconBooks },
  { value: 'members', icon: IconUsers },
  { value: 'loans', icon: IconArrowsExchange },
] as const;

/** Without the byte order mark, Excel would not read the headings as UTF-8. */
const blankList = (headings: string) =>
  `data:text/csv;charset=utf-8,${encodeURIComponent(`\ufeff${headings}\r\n`)}`;

export default function UploadPage() {
  const t = useWords(START);
  const [, navigate] = useLocation();
  const [kind, setKind] = useAddressChoice(
    'kind',
    KINDS.map(({ value }) => value),
  );
  const upload = useWrite<{ id: number }>({ onDone: ({ id }) => navigate(`/import/${id}`) });

  return (
    <TransferFrame>
      <Stack>
        <Title order={2} size="h4">
          {t.whatIsIt}
        </Title>
        <ChoiceCards
          label={t.whatIsIt}
          choices={KINDS.map((choice) => ({ ...choice, ...t.kinds[choice.value] }))}
          value={kind}
          onChange={setKind}
        />
        <FileDrop
          label={t.choose}
          hint={`${kind === 'catalogue' ? t.formats.catalogue : t.formats.other}. ${t.previewFirst}`}
          isBusy={upload.isBusy}
          onFile={(file) =>
            upload.send('POST', '/imports', file, { query: { kind, name: file.name } })
          }
        />
        {upload.error && !upload.isBusy && <DetailedFailure error={upload.error} />}
        <Text size="sm" c="dimmed">
          {t.needs[kind]}{' '}
          <Anchor
            inherit
            underline="always"
            href={blankList(t.headings[kind])}
            download={`${t.kinds[kind].title}.csv`}
          >
            {t.template}
          </Anchor>
        </Text>
      </Stack>
      <History />
    </TransferFrame>
  );
}
