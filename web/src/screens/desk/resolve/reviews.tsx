import { get, post, remove } from '../../../api/calls.ts';
import { useFormat } from '../../../i18n/format.ts';
import { t } from '../../../i18n/messages.ts';
import { dotted } from '../../../i18n/names.ts';
import { Panel } from '../../../ui/page.tsx';
import { ScanRow } from './scan-row.tsx';
import { RecordButton, Settling } from './settling.tsx';
import { WaitingList } from './waiting-list.tsx';

export function Reviews() {
  const { instant } = useFormat();
  const empty = { title: t('resolve:noReviews'), hint: t('resolve:noReviewsHint') };
  return (
    <Panel title={t('resolve:reviews')} hint={t('resolve:reviewsHint')}>
      <WaitingList list={get('/desk/reviews')} empty={empty}>
        {({ id, scan, reason, title, barcode, memberName, scannedAt }, isGone) => (
          <ScanRow
            tone="warn"
            headline={t(`verdicts:kinds.${scan}`)}
            subject={title}
            details={[t(`resolve:reviewReasons.${reason}`)]}
            origin={dotted(memberName, barcode, instant(scannedAt))}
          >
            <Settling
              barcode={barcode}
              isGone={isGone}
              apply={({ override, loanId }) =>
                post(`/desk/reviews/${id}/apply`, { override, loanId })
              }
              dismissal={remove(`/desk/reviews/${id}`)}
            >
              {(recorder) => <RecordButton recorder={recorder}>{t('resolve:apply')}</RecordButton>}
            </Settling>
          </ScanRow>
        )}
      </WaitingList>
    </Panel>
  );
}
