import type { Shelf } from '../../../../shared/api/shelf.ts';
import { Obstacles } from '../../components/loans/obstacles.tsx';
import { t } from '../../i18n/messages.ts';
import { Notice } from '../../ui/notice.tsx';

/** Whatever keeps this reader from borrowing, with the library's reason for a block. */
export function OwnObstacles({ standing, blockReason }: Pick<Shelf, 'standing' | 'blockReason'>) {
  return standing.obstacles.map((code) =>
    code === 'MEMBER_BLOCKED' && blockReason ? (
      <Notice key={code} tone="warn">
        {t('reader:blockedBecause', { reason: blockReason })}
      </Notice>
    ) : (
      <Obstacles key={code} standing={{ ...standing, obstacles: [code] }} />
    ),
  );
}
