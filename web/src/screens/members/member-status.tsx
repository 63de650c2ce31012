import { Group } from '@mantine/core';
import type { Member } from '../../../../shared/api/members.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { Tag } from '../../ui/tag.tsx';

export function MemberStatus({ member }: { member: Member }) {
  const { retiredAt, blocked, expiresOn, role } = member;
  const isExpired = useFormat().today() > (expiresOn ?? '9999');
  return (
    <Group gap={6}>
      {retiredAt && <Tag>{t('members:statuses.retired')}</Tag>}
      {blocked && <Tag tone="bad">{t('members:statuses.blocked')}</Tag>}
      {isExpired && <Tag tone="warn">{t('members:statuses.expired')}</Tag>}
      {!retiredAt && !blocked && !isExpired && (
        <Tag tone="good">{t('members:statuses.active')}</Tag>
      )}
      {role !== 'member' && <Tag tone="info">{t(`common:roles.${role}`)}</Tag>}
    </Group>
  );
}
