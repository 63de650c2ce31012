import ERRORS from '../../../../locales/en/errors.json' with { type: 'json' };
import type { Standing as StandingSchema } from '../../../../shared/api/standing.ts';
import type { ErrorCode } from '../../../../shared/errors/codes.ts';
import type { Shape } from '../../api/reads.ts';
import { useExplain } from '../../i18n/errors.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { Notice } from '../../ui/notice.tsx';

export type Standing = Shape<typeof StandingSchema>;

/** For a reason that comes as a bare code. */
export const refusalFor = (code: ErrorCode) => ({
  problem: { code, detail: ERRORS[code] },
});

/** Whatever keeps a member from borrowing now. */
export function Obstacles({ standing: { obstacles, suspendedUntil } }: { standing: Standing }) {
  const { day } = useFormat();
  const explain = useExplain();
  return obstacles.map((code) => (
    <Notice key={code} tone="warn">
      {explain(refusalFor(code))}
      {code === 'MEMBER_SUSPENDED' &&
        suspendedUntil &&
        ` ${t('common:until', { day: day(suspendedUntil) })}`}
    </Notice>
  ));
}
