import { Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api } from '../../api/client.ts';
import { UNKEYED } from '../../api/writes.ts';
import { t } from '../../i18n/messages.ts';
import { DetailedFailure } from '../../ui/detailed-failure.tsx';
import { Panel } from '../../ui/page.tsx';
import { TYPING_PAUSE_MS } from '../../ui/search-box.tsx';
import classes from './notices.module.css';

type Sample = { subject: string; text: string };

/** Follows the typing. The route is a POST, but it only reads. */
export function WordingPreview({ path, draft }: { path: string; draft: object }) {
  const [body] = useDebouncedValue(draft, TYPING_PAUSE_MS);
  const { data: sample, error } = useQuery({
    queryKey: ['preview', path, body],
    queryFn: async ({ signal }) =>
      (await api.request<Sample>('POST', `${path}/preview`, { ...UNKEYED, body, signal })).data,
    placeholderData: keepPreviousData,
  });
  return (
    <Panel title={t('notice-pages:preview')} hint={t('notice-pages:previewHint')}>
      {error && <DetailedFailure error={error} />}
      {sample && (
        <div className={classes.slip}>
          <Text fw={700} mb="xs">
            {sample.subject}
          </Text>
          {sample.text}
        </div>
      )}
    </Panel>
  );
}
