import { Text } from '@mantine/core';
import { useWords } from '../../language/words.ts';
import { TextLink } from '../../parts/links.tsx';
import { STAFF } from '../words.ts';

export function MemberLink({ id, name }: { id: number | null; name: string | null }) {
  const { anonymous } = useWords(STAFF);
  if (!id || !name)
    return (
      <Text span inherit c="dimmed">
        {anonymous}
      </Text>
    );
  return <TextLink to={`/members/${id}`}>{name}</TextLink>;
}
