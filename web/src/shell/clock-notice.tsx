import { Box } from '@mantine/core';
import type { ClockReport } from '../../../shared/api/clock.ts';
import { clocksAgree } from '../../../shared/clock-tolerance.ts';
import { post, UNKEYED } from '../api/calls.ts';
import { dataOf } from '../api/client.ts';
import { may, useSession } from '../api/session.ts';
import { useFormat } from '../i18n/format.ts';
import { t } from '../i18n/messages.ts';
import { Action } from '../ui/action.tsx';
import { Notice } from '../ui/notice.tsx';

/** Tells the server what this computer's clock says, unless that is the server's own. */
export async function reportOwnClock(report: ClockReport, ownMs: number) {
  if (report.isOwnComputer && clocksAgree(ownMs, Date.parse(report.now))) return report;
  const reading = post('/clock/readings', { time: new Date().toISOString() }, UNKEYED);
  return dataOf(reading, { retries: 0 }).catch(() => report);
}

interface Props {
  report: ClockReport;
  /** This computer's clock when the report came. */
  ownMs: number;
  onConfirmed(): unknown;
}

/** Says that the two clocks disagree, or asks whether the server's is right after a jump. */
export function ClockNotice({ report, ownMs, onConfirmed }: Props) {
  const session = useSession();
  const format = useFormat();
  const agrees = clocksAgree(ownMs, Date.parse(report.now));
  const isInDoubt = report.status !== 'confirmed';
  const isAdmin = may(session, 'admin');
  // Where only erasure waits, only the one who can confirm is asked.
  const isAsked = report.status === 'assumed' ? isAdmin : isInDoubt && may(session, 'staff');
  if (agrees && !isAsked) return null;

  const server = format.instant(report.now);
  const before = format.instant(report.trustedAt ?? report.now);
  const confirmation = isInDoubt && isAdmin && (
    <Action
      variant="default"
      flex="none"
      request={post('/clock/confirm', { time: report.now })}
      confirm={agrees ? undefined : { title: t('clock:sure'), text: t('clock:says', { server }) }}
      onDone={onConfirmed}
    >
      {t('clock:confirm')}
    </Action>
  );
  const sentences = [
    agrees
      ? t('clock:jumped', { server, before })
      : t('clock:differs', { server, own: format.instant(ownMs) }),
    agrees && !isAdmin && t('clock:askAdmin'),
    isInDoubt && t(report.status === 'assumed' ? 'clock:erasureWaits' : 'clock:workWaits'),
  ];
  return (
    <Box mb="md">
      <Notice tone={agrees ? 'warn' : 'bad'} action={confirmation}>
        {sentences.filter(Boolean).join(' ')}
      </Notice>
    </Box>
  );
}
