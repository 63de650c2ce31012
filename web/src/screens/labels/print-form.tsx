import { Button, Group, Stack } from '@mantine/core';
import { IconPrinter } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { addressOf, type Call } from '../../api/calls.ts';
import { api, isRefusal } from '../../api/client.ts';
import { t } from '../../i18n/messages.ts';
import { Failure } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { codeToStore } from '../../ui/scanner/typed-code.ts';
import { PRINTOUTS, type Printout } from './printouts.ts';

/** The form's fields are the query's parameters. Barcodes, scanned a line each, go with commas. */
function queryOf(form: HTMLFormElement) {
  const inQuery = (name: string, text: string) =>
    name.startsWith('barcode')
      ? text
          .split(/\s*\n\s*/)
          .map(codeToStore)
          .join(',')
      : text;
  return Object.fromEntries(
    [...new FormData(form)].map(([name, value]) => [
      name,
      inQuery(name, String(value).trim()) || null,
    ]),
  );
}

/** Fetches the pages first, so that a refusal is explained here and not as JSON in the new tab. */
async function openPages(call: Call) {
  const url = addressOf(call);
  const { data } = await api.request<string>('GET', url, { as: 'text', retries: 0 });
  window.open(url);
  return { url, pages: data.split('<section>').length - 1 };
}

export function PrintForm({ printout, children }: { printout: Printout; children: ReactNode }) {
  const [part, setPart] = useState<number>();
  const { mutate, reset, data, error, isPending } = useMutation({
    mutationFn: openPages,
    onSuccess: () => setPart(part && part + 1),
    onError: (error) => isRefusal(error, 'TOO_MANY_LABELS') && printout !== 'blank' && setPart(1),
  });
  function startOver() {
    setPart(undefined);
    reset();
  }
  useEffect(startOver, [printout]);
  const isFinished = part !== undefined && isRefusal(error, 'NOTHING_TO_PRINT');
  const isExplained = isFinished || (part !== undefined && isRefusal(error, 'TOO_MANY_LABELS'));
  const again = data && (
    <Button component="a" href={data.url} target="_blank" size="xs" variant="default">
      {t('printing:openAgain')}
    </Button>
  );
  return (
    <form
      onChange={startOver}
      onSubmit={(event) => {
        event.preventDefault();
        if (!isPending)
          mutate({
            method: 'GET',
            path: PRINTOUTS[printout].path,
            query: { ...queryOf(event.currentTarget), part },
          });
      }}
    >
      <Stack gap="lg">
        {children}
        <Group>
          <Button
            type="submit"
            size="md"
            loading={isPending}
            disabled={isFinished}
            leftSection={<IconPrinter size={20} aria-hidden />}
          >
            {part ? t('printing:printPart', { part }) : t('printing:print')}
          </Button>
          <Stack gap="xs" flex="1 1 300px" aria-live="polite">
            {part && (
              <Notice tone="info">
                {isFinished ? t('printing:lastPart') : t('printing:inParts')}
              </Notice>
            )}
            {error && !isExplained && <Failure error={error} />}
            {data && (
              <Notice tone="good" action={again}>
                {t('printing:opened', { count: data.pages })}
              </Notice>
            )}
          </Stack>
        </Group>
      </Stack>
    </form>
  );
}
