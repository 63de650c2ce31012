import { ActionIcon } from '@mantine/core';
import { IconDeviceTablet, IconListCheck, IconVolume, IconVolumeOff } from '@tabler/icons-react';
import { memo } from 'react';
import { get } from '../../../api/calls.ts';
import { useRead } from '../../../api/reads.ts';
import { may, useSession } from '../../../api/session.ts';
import { usePendingCount, useUnresolvedCount } from '../../../components/scans/desk-outbox.ts';
import { t } from '../../../i18n/messages.ts';
import { ButtonLink } from '../../../ui/links.tsx';
import { isMuted, toggleSound } from '../../../ui/scanner/sounds.ts';
import { Tag } from '../../../ui/tag.tsx';
import { POLLING } from '../resolve/polling.ts';
import { isOffline } from '../station/connection.ts';

/** The connection, what is waiting, and what needs a person. */
export const Status = memo(function Status() {
  const isStaff = may(useSession(), 'staff');
  const offline = isOffline.useValue();
  const muted = isMuted.useValue();
  const reviews = useRead(isStaff ? get('/desk/reviews') : null, POLLING).data?.items ?? [];
  const refusals = useRead(isStaff ? get('/desk/refusals') : null, POLLING).data?.items ?? [];
  const waiting = usePendingCount();
  const unresolved = useUnresolvedCount() + reviews.length + refusals.length;
  return (
    <>
      {/* A single scan on its way is gone again before it could be read. */}
      {waiting > (offline ? 0 : 1) && (
        <Tag tone="warn">{t('desk:waitingCount', { count: waiting })}</Tag>
      )}
      <Tag tone={offline ? 'bad' : 'good'}>{offline ? t('desk:offline') : t('desk:online')}</Tag>
      {unresolved > 0 && (
        <ButtonLink to="/desk/resolve" color="red" leftSection={<IconListCheck size={18} />}>
          {t('desk:toResolve', { count: unresolved })}
        </ButtonLink>
      )}
      {isStaff && (
        <ButtonLink to="/kiosk" variant="default" leftSection={<IconDeviceTablet size={18} />}>
          {t('desk:kiosk')}
        </ButtonLink>
      )}
      <ActionIcon
        variant="default"
        size={36}
        aria-label={muted ? t('desk:unmute') : t('desk:mute')}
        onClick={toggleSound}
      >
        {muted ? <IconVolumeOff size={18} /> : <IconVolume size={18} />}
      </ActionIcon>
    </>
  );
});
