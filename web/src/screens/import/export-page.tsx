import { Button, Group, SimpleGrid, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { t, texts } from '../../i18n/messages.ts';
import { Panel } from '../../ui/page.tsx';
import { TransferFrame } from './transfer-frame.tsx';

const CSV = { csv: 'CSV' };
const EXPORTS = [
  ['catalogue', { ...CSV, marc: 'MARC21', marcxml: 'MARCXML' }],
  ['members', CSV],
  ['loans', CSV],
  ['holds', CSV],
] as const;

export default function ExportPage() {
  return (
    <TransferFrame>
      <Text c="dimmed">{t('import-upload:exportHint')}</Text>
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        {EXPORTS.map(([what, formats]) => (
          <Panel key={what} {...texts(`import-upload:exports.${what}`)}>
            <Group gap="xs">
              {Object.entries(formats).map(([format, name]) => (
                <Button
                  key={format}
                  component="a"
                  download
                  href={`/exports/${what}?format=${format}`}
                  variant="default"
                  aria-label={t('import-upload:download', {
                    what: t(`import-upload:exports.${what}.title`),
                    format: name,
                  })}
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
