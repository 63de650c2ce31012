import { Paper, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useWords } from '../../language/words.ts';
import { TabbedPage } from '../../parts/tabs.tsx';
import { MEMBERS } from './words/members.ts';

export function MembersFrame({ actions, children }: { actions: ReactNode; children: ReactNode }) {
  const t = useWords(MEMBERS);
  return (
    <TabbedPage
      title={t.members}
      actions={actions}
      tabs={[
        ['/members', t.everyone],
        ['/members/classes', t.classes],
        ['/members/invitations', t.invitations],
      ]}
    >
      <Paper>
        <Stack gap="xs">{children}</Stack>
      </Paper>
    </TabbedPage>
  );
}
