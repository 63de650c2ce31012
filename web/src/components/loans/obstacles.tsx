import type { Standing as StandingSchema } from '../../../../shared/api/standing.ts';
import type { Shape } from '../../api/reads.ts';
import { explainRefusal, isReader } from '../../i18n/errors.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { Notice } from '../../ui/notice.tsx';

export type Standing = Shape<typeof StandingSchema>;

/** Whatever keeps a member from borrowing now. */
export function Obstacles({ standing: { obstacles, suspendedUntil } }: { standing: Standing }) {
  const { day } = useFormat();
  return obstacles.map((code) => (
    <Notice key={code} tone="warn">
      {code === 'MEMBER_SUSPENDED' && suspendedUntil
        ? t(isReader() ? 'common:youAreSuspended' : 'common:memberSuspended', {
            day: day(suspendedUntil),
          })
        : explainRefusal({ code })}
    </Notice>
  ));
}
