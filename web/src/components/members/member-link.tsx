import { Text } from '@mantine/core';
import { t } from '../../i18n/messages.ts';
import { TextLink } from '../../ui/links.tsx';

export function MemberLink({ id, name }: { id: number | null; name: string | null }) {
  if (!id || !name)
    return (
      <Text span inherit c="dimmed">
        {t('staff:anonymous')}
      </Text>
    );
  return <TextLink to={`/members/${id}`}>{name}</TextLink>;
}
