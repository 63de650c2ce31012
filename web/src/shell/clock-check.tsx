import { useQuery } from '@tanstack/react-query';
import { clocksAgree } from '../../../shared/clock-tolerance.ts';
import { get } from '../api/calls.ts';
import { dataOf } from '../api/client.ts';
import { may, useSession } from '../api/session.ts';

const POLL_MS = 60_000;

/** Compares this computer's clock with the server's. The rest is fetched only if there is news. */
export function ClockCheck() {
  const isStaff = may(useSession(), 'staff');
  const { data: news, refetch } = useQuery({
    queryKey: ['clock'],
    refetchInterval: POLL_MS,
    async queryFn() {
      const report = await dataOf(get('/clock'), { retries: 0 });
      const ownMs = Date.now();
      if (report.status === 'confirmed' && clocksAgree(ownMs, Date.parse(report.now))) return null;
      const { ClockNotice, reportOwnClock } = await import('./clock-notice.tsx');
      return { ClockNotice, ownMs, report: isStaff ? await reportOwnClock(report, ownMs) : report };
    },
  });
  return news && <news.ClockNotice report={news.report} ownMs={news.ownMs} onConfirmed={refetch} />;
}
