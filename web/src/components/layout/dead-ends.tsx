import { Button } from '@mantine/core';
import { IconCompass, IconLock, IconPlugConnectedX } from '@tabler/icons-react';
import { Component, type ReactNode } from 'react';
import { t } from '../../i18n/messages.ts';
import { Empty } from '../../ui/empty.tsx';
import { ButtonLink } from '../../ui/links.tsx';

export function DeadEnd({ reason }: { reason: 'notFound' | 'forbidden' }) {
  return (
    <Empty icon={reason === 'notFound' ? IconCompass : IconLock} title={t(`shell:${reason}`)}>
      <ButtonLink to="/">{t('shell:goHome')}</ButtonLink>
    </Empty>
  );
}

function Crashed() {
  return (
    <Empty icon={IconPlugConnectedX} title={t('shell:crashed')} hint={t('shell:crashAdvice')}>
      <Button onClick={() => location.reload()}>{t('shell:reload')}</Button>
    </Empty>
  );
}

/** Keeps the navigation alive when a page throws, or its script cannot be fetched. */
export class CrashGuard extends Component<{ children: ReactNode }> {
  override state = { hasCrashed: false };

  static getDerivedStateFromError() {
    return { hasCrashed: true };
  }

  override render() {
    return this.state.hasCrashed ? <Crashed /> : this.props.children;
  }
}
