import { Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { BodyOf } from '../../../../shared/api/types.ts';
import { post, UNKEYED } from '../../api/calls.ts';
import { dataOf } from '../../api/client.ts';
import type { PathFor } from '../../api/route-types.ts';
import { t } from '../../i18n/messages.ts';
import { Failure } from '../../ui/loaded.tsx';
import { Panel } from '../../ui/page.tsx';
import { TYPING_PAUSE_MS } from '../../ui/search-box.tsx';
import classes from './notices.module.css';

export type WordingPath = Extract<PathFor<'PATCH'>, `/notices/${string}`>;
export type Draft = BodyOf<'POST /notices/wording/:kind/:language/preview'>;

/** Follows the typing. The route is a POST, but it only reads. */
export function WordingPreview({ path, draft }: { path: WordingPath; draft: Draft }) {
  const [body] = useDebouncedValue(draft, TYPING_PAUSE_MS);
  const { data: sample, error } = useQuery({
    queryKey: ['preview', path, body],
    queryFn: ({ signal }) => dataOf(post(`${path}/preview`, body, { ...UNKEYED, signal })),
    placeholderData: keepPreviousData,
  });
  return (
    <Panel title={t('notice-pages:preview')} hint={t('notice-pages:previewHint')}>
      {error && <Failure error={error} />}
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
