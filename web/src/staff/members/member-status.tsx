import { Group } from '@mantine/core';
import type { Member } from '../../../../src/members/member.ts';
import { COMMON } from '../../language/common.ts';
import { useFormat } from '../../language/format.ts';
import { useWords } from '../../language/words.ts';
import { Tag } from '../../parts/tag.tsx';
import { MEMBERS } from './words/members.ts';

export function MemberStatus({
  member: { retiredAt, blocked, expiresOn, role },
}: {
  member: Member;
}) {
  const { statuses } = useWords(MEMBERS);
  const { roles } = useWords(COMMON);
  const isExpired = useFormat().today() > (expiresOn ?? '9999');
  return (
    <Group gap={6}>
      {retiredAt && <Tag>{statuses.retired}</Tag>}
      {blocked && <Tag tone="bad">{statuses.blocked}</Tag>}
      {isExpired && <Tag tone="warn">{statuses.expired}</Tag>}
      {!retiredAt && !blocked && !isExpired && <Tag tone="good">{statuses.active}</Tag>}
      {role !== 'member' && <Tag tone="info">{roles[role]}</Tag>}
    </Group>
  );
}
