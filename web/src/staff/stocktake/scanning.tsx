import { Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { IconBarcode } from '@tabler/icons-react';
import { useState } from 'react';
import type {
  Sighting as SightingSchema,
  Uploaded,
} from '../../../../src/circulation/stocktake/scans.ts';
import type { Finding } from '../../../../src/db/tables/circulation.ts';
import type { Shape } from '../../api/reads.ts';
import { useWrite } from '../../api/writes.ts';
import { dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { DetailedFailure } from '../../parts/detailed-failure.tsx';
import { FileDrop } from '../../parts/file-drop.tsx';
import { Notice } from '../../parts/notice.tsx';
import { Panel } from '../../parts/page.tsx';
import { Tag } from '../../parts/tag.tsx';
import { codeInScan } from '../../scanner/label-address.ts';
import { ScanInput } from '../../scanner/scan-input.tsx';
import { Verdict } from '../../scanner/verdict.tsx';
import { UnsentScans } from '../scanning/unsent-scans.tsx';
import { useScans } from '../scanning/use-scans.ts';
import { toneOf } from './stocktake.ts';
import { WORDS } from './words.ts';

type Sighting = Shape<typeof SightingSchema>;

const SHOWN_SCANS = 8;

function Upload({ path }: { path: string }) {
  const t = useWords(WORDS);
  const [result, setResult] = useState<Shape<typeof Uploaded>>();
  const { send, isBusy, error } = useWrite({
    onDone: setResult,
    onError: () => setResult(undefined),
  });
  const findings = Object.entries(result?.findings ?? {}).map(
    ([finding, count]) => `${t.findings[finding as Finding]}: ${count}`,
  );
  return (
    <Stack gap="xs" aria-live="polite">
      <FileDrop
        label={t.upload}
        hint={t.uploadHint}
        isBusy={isBusy}
        onFile={(file) => send('POST', `${path}/uploads`, file)}
      />
      {error && <DetailedFailure error={error} />}
      {result && <Notice tone="good">{dotted(t.uploaded(result.codes), ...findings)}</Notice>}
    </Stack>
  );
}

function Recent({ sightings }: { sightings: Sighting[] }) {
  const t = useWords(WORDS);
  return (
    <Panel title={t.recent}>
      {sightings.map(({ code, title, finding }) => (
        <Group key={code} justify="space-between" wrap="nowrap">
          <Text size="sm" truncate>
            {dotted(code, title)}
          </Text>
          <Tag tone={toneOf(finding)}>{t.findings[finding]}</Tag>
        </Group>
      ))}
    </Panel>
  );
}

export function Scanning({ path }: { path: string }) {
  const t = useWords(WORDS);
  const [recent, setRecent] = useState<Sighting[]>([]);
  const { scan, verdict } = useScans<{ items: [Sighting] }>(path, {
    request: (code) => ['POST', `${path}/scans`, { barcodes: [code] }],
    judge({ items: [seen] }) {
      const { code, finding, title } = seen;
      setRecent((earlier) =>
        [seen, ...earlier.filter((other) => other.code !== code)].slice(0, SHOWN_SCANS),
      );
      return {
        tone: toneOf(finding),
        headline: t.findings[finding],
        subject: dotted(title, code),
        details: [finding !== 'expected' && t.setAside],
      };
    },
  });
  return (
    <>
      <Group>
        <ScanInput label={t.scanPrompt} onScan={(text) => scan(codeInScan(text))} />
      </Group>
      <UnsentScans subject={path} />
      <Verdict
        {...(verdict ?? {
          tone: 'plain',
          icon: IconBarcode,
          headline: t.ready,
          details: [t.readyHint],
        })}
      />
      <SimpleGrid cols={{ base: 1, md: recent.length > 0 ? 2 : 1 }} spacing="lg">
        {recent.length > 0 && <Recent sightings={recent} />}
        <Upload path={path} />
      </SimpleGrid>
    </>
  );
}
