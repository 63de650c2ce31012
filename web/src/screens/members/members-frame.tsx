import { Paper, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { frameOf } from '../../ui/tabs.tsx';

const Tabs = frameOf('members:members', {
  '/members': 'members:everyone',
  '/members/classes': 'members:classes',
  '/members/invitations': 'members:invitations',
});

export function MembersFrame({ actions, children }: { actions: ReactNode; children: ReactNode }) {
  return (
    <Tabs actions={actions}>
      <Paper>
        <Stack gap="xs">{children}</Stack>
      </Paper>
    </Tabs>
  );
}
