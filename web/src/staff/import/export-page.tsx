import { Button, Group, SimpleGrid, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useWords } from '../../language/words.ts';
import { Panel } from '../../parts/page.tsx';
import { TransferFrame } from './transfer-frame.tsx';
import { START } from './words/start.ts';

const CSV = { csv: 'CSV' };
const EXPORTS = [
  ['catalogue', { ...CSV, marc: 'MARC21', marcxml: 'MARCXML' }],
  ['members', CSV],
  ['loans', CSV],
  ['holds', CSV],
] as const;

export default function ExportPage() {
  const t = useWords(START);
  return (
    <TransferFrame>
      <Text c="dimmed">{t.exportHint}</Text>
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        {EXPORTS.map(([what, formats]) => (
          <Panel key={what} {...t.exports[what]}>
            <Group gap="xs">
              {Object.entries(formats).map(([format, name]) => (
                <Button
                  key={format}
                  component="a"
                  download
                  href={`/exports/${what}?format=${format}`}
                  variant="default"
                  aria-label={t.download(t.exports[what].title, name)}
                  leftSection={<IconDownload size={18} aria-hidden />}
                >
                  {name}
                </Button>
              ))}
            </Group>
          </Panel>
        ))}
      </SimpleGrid>
    </TransferFrame>
  );
}
