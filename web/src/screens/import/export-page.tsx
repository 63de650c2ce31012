import { Button, Group, SimpleGrid, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { addressOf, get } from '../../api/calls.ts';
import { t, texts } from '../../i18n/messages.ts';
import { Panel } from '../../ui/page.tsx';
import { TransferFrame } from './transfer-frame.ts';

const FORMAT_NAMES = { csv: 'CSV', marc: 'MARC21', marcxml: 'MARCXML' };
const EXPORTS = [
  ['catalogue', ['csv', 'marc', 'marcxml']],
  ['members', ['csv']],
  ['loans', ['csv']],
  ['holds', ['csv']],
] as const;

export default function ExportPage() {
  return (
    <TransferFrame>
      <Text c="dimmed">{t('import-upload:exportHint')}</Text>
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        {EXPORTS.map(([what, formats]) => (
          <Panel key={what} {...texts(`import-upload:exports.${what}`)}>
            <Group gap="xs">
              {formats.map((format) => (
                <Button
                  key={format}
                  component="a"
                  download
                  href={addressOf(get(`/exports/${what}`, { format }))}
                  variant="default"
                  aria-label={t('import-upload:download', {
                    what: t(`import-upload:exports.${what}.title`),
                    format: FORMAT_NAMES[format],
                  })}
                  leftSection={<IconDownload size={18} aria-hidden />}
                >
                  {FORMAT_NAMES[format]}
                </Button>
              ))}
            </Group>
          </Panel>
        ))}
      </SimpleGrid>
    </TransferFrame>
  );
}
