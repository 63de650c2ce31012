import { IconLogout } from '@tabler/icons-react';
import { post, UNKEYED } from '../../api/calls.ts';
import { restartAt } from '../../api/session.ts';
import { t } from '../../i18n/messages.ts';
import { Action, type ActionLook } from '../../ui/action.tsx';
import { usePendingCount } from '../scans/desk-outbox.ts';

interface Props extends ActionLook {
  label?: string;
  onDone?: () => unknown;
}

export function SignOut({
  label = t('shell:signOut'),
  onDone = () => restartAt('/'),
  ...look
}: Props) {
  const unsent = usePendingCount();
  const confirm =
    unsent > 0
      ? { title: t('shell:unsent', { count: unsent }), text: t('shell:unsentAdvice') }
      : undefined;
  return (
    <Action
      {...look}
      confirm={confirm}
      leftSection={<IconLogout size={18} />}
      request={post('/logout', undefined, UNKEYED)}
      onDone={onDone}
    >
      {label}
    </Action>
  );
}
