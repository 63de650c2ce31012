import { Text } from '@mantine/core';
import { get } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';

/** What erasing does, and how long this library's backups keep the name all the same. */
export function EraseText({ name }: { name: string }) {
  const { instant } = useFormat();
  const kept = useRead(get('/settings/backups/retention')).data;
  const sentences = [
    kept && t('members:inDaily', { count: kept.dailyKept }),
    kept?.others && t('members:inOthers', { count: kept.others }),
    kept?.replacedUntil && t('members:inReplaced', { time: instant(kept.replacedUntil) }),
    t('members:inCopies'),
  ];
  return (
    <>
      {t('members:eraseText', { name })}
      <Text size="sm" mt="xs">
        {sentences.filter(Boolean).join(' ')}
      </Text>
    </>
  );
}
