import { Paper, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { t } from '../../i18n/messages.ts';
import { TabbedPage } from '../../ui/tabs.tsx';

export function MembersFrame({ actions, children }: { actions: ReactNode; children: ReactNode }) {
  return (
    <TabbedPage
      title={t('members:members')}
      actions={actions}
      tabs={[
        ['/members', t('members:everyone')],
        ['/members/classes', t('members:classes')],
        ['/members/invitations', t('members:invitations')],
      ]}
    >
      <Paper>
        <Stack gap="xs">{children}</Stack>
      </Paper>
    </TabbedPage>
  );
}
