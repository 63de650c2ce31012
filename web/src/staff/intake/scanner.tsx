import { Checkbox, Group, Stack, Text } from '@mantine/core';
import { useRef, useState } from 'react';
import type { Entry } from '../../../../src/catalogue/intake/entry.ts';
import { useValuesInUse } from '../../api/values-in-use.ts';
import type { WriteRequest } from '../../api/writes.ts';
import { dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { Notice } from '../../parts/notice.tsx';
import { SuggestField } from '../../parts/suggest-field.tsx';
import { ScanInput } from '../../scanner/scan-input.tsx';
import { codeToStore, isPrintedIsbn } from '../../scanner/typed-code.ts';
import type { VerdictText } from '../../scanner/verdict.tsx';
import { BOOK_FIELDS } from '../books/words/fields.ts';
import { UnsentScans } from '../scanning/unsent-scans.tsx';
import { useScans } from '../scanning/use-scans.ts';
import { lookUp, lookups } from './lookups.ts';
import { WORDS } from './words.ts';

function useIntakeScans(hasLabels: boolean, place: { location: string; type: string }) {
  const t = useWords(WORDS);

  const isLabel = (code: string) => hasLabels && !isPrintedIsbn(code);

  function request(code: string, entry: Entry | undefined): WriteRequest | VerdictText {
    if (!isLabel(code)) return ['POST', '/intake', { isbn: code, ...place }];
    if (!entry) return { tone: 'bad', headline: t.isbnFirst(code) };
    if (entry.barcodes.includes(code)) return { tone: 'warn', headline: t.labelAgain(code) };
    return ['PATCH', `/intake/${entry.id}`, [{ op: 'add', path: '/barcodes/-', value: code }]];
  }

  function judge(entry: Entry, code: string): VerdictText {
    if (isLabel(code)) return { tone: 'good', headline: t.labelled(code) };
    if (entry.status === 'new' && !lookups.get()[entry.id]) lookUp(entry.id);
    const news = entry.copies > 1 ? t.another(entry.copies) : t.listed;
    return { tone: entry.copies > 1 ? 'info' : 'good', headline: dotted(news, entry.isbn) };
  }

  return useScans('/intake', { request, judge });
}

export function Scanner() {
  const t = useWords(WORDS);
  const names = useWords(BOOK_FIELDS);
  const { locations, types } = useValuesInUse();
  const [hasLabels, setHasLabels] = useState(false);
  const { current: place } = useRef({ location: '', type: '' });
  const { scan, verdict } = useIntakeScans(hasLabels, place);
  const send = (code: string) => scan(codeToStore(code));

  /** Whoever types a shelf and then scans has the ISBN land at the end of what they typed. */
  function leave(field: HTMLInputElement) {
    const [, value = '', isbn = ''] = /^(.*?)(97[89]\d{10})?$/.exec(field.value) ?? [];
    field.value = value;
    field.blur();
    place[field.name as keyof typeof place] = value.trim();
    send(isbn);
  }

  const field = (name: keyof typeof place, suggestions: string[]) => (
    <SuggestField
      name={name}
      aria-label={`${t.pile}: ${names[name]}`}
      placeholder={names[name]}
      flex="1 1 100px"
      maw={170}
      suggestions={suggestions}
      onChange={({ target }) => Object.assign(place, { [name]: target.value.trim() })}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && leave(currentTarget)}
    />
  );
  return (
    <Stack gap="sm">
      <Group>
        <ScanInput label={hasLabels ? t.scanWithLabel : t.scan} onScan={send} />
      </Group>
      <Group gap="xs">
        <Text size="sm" c="dimmed">
          {t.pile}
        </Text>
        {field('location', locations)}
        {field('type', types)}
        <Checkbox
          label={t.hasLabels}
          checked={hasLabels}
          onChange={({ target }) => setHasLabels(target.checked)}
        />
      </Group>
      <div role="status">{verdict && <Notice tone={verdict.tone}>{verdict.headline}</Notice>}</div>
      <UnsentScans subject="/intake" />
    </Stack>
  );
}
