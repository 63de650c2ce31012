import { Button } from '@mantine/core';
import { useState } from 'react';
import type { RefusedScan } from '../../../../../shared/api/desk-reviews.ts';
import { UNCONFIRMED } from '../../../../../shared/unconfirmed.ts';
import { get, post, remove } from '../../../api/calls.ts';
import type { Shape } from '../../../api/reads.ts';
import { explainRefusal } from '../../../i18n/errors.ts';
import { useFormat } from '../../../i18n/format.ts';
import { t } from '../../../i18n/messages.ts';
import { dotted } from '../../../i18n/names.ts';
import { Panel } from '../../../ui/page.tsx';
import { codeToStore } from '../../../ui/scanner/typed-code.ts';
import { BorrowerChoice } from './borrower-choice.tsx';
import { ScanRow } from './scan-row.tsx';
import { RecordButton, type Recorder, Settling } from './settling.tsx';
import { UnknownBook } from './unknown-book.tsx';
import { WaitingList } from './waiting-list.tsx';

type Refusal = Shape<typeof RefusedScan>;

/** Sets aside what the row shows. Anything else is asked about first. */
const anyway = ({ overridable, loan }: Refusal) => ({ override: overridable, loanId: loan?.id });

function WaysToLend({ refusal, recorder }: { refusal: Refusal; recorder: Recorder }) {
  const { reasons, barcode, title, card, memberName, otherCard, otherMemberName } = refusal;
  const [dialog, setDialog] = useState<'book' | 'borrower'>();
  const close = () => setDialog(undefined);

  if (!title) {
    if (!barcode) return null;
    const lend = () => {
      close();
      recorder.record();
    };
    return (
      <>
        <Button onClick={() => setDialog('book')}>{t('verdicts:addBook')}</Button>
        {dialog && <UnknownBook code={codeToStore(barcode)} onClose={close} onAdded={lend} />}
      </>
    );
  }
  const isInDoubt = reasons.includes('BORROWER_UNCERTAIN');
  return (
    <>
      {otherCard && otherMemberName && (
        <RecordButton recorder={recorder} choices={{ card: otherCard }}>
          {t('verdicts:lendTo', { name: otherMemberName })}
        </RecordButton>
      )}
      {card && (
        <RecordButton recorder={recorder} choices={anyway(refusal)}>
          {!memberName
            ? t('verdicts:lendToCard', { card })
            : isInDoubt
              ? t('verdicts:lendTo', { name: memberName })
              : t('verdicts:anyway.checkout')}
        </RecordButton>
      )}
      <Button variant="default" onClick={() => setDialog('borrower')}>
        {t('resolve:pickBorrower')}
      </Button>
      {dialog === 'borrower' && (
        <BorrowerChoice onClose={close} onPick={(chosen) => recorder.record({ card: chosen })} />
      )}
    </>
  );
}

const explainReason = (code: string) =>
  code === UNCONFIRMED ? t('resolve:unconfirmed') : explainRefusal({ code });

function Row({ refusal, isGone }: { refusal: Refusal; isGone: boolean }) {
  const { id, scan, reasons, barcode, title, loan, undo, otherMemberName, scannedBy } = refusal;
  const wasCard = !barcode && !title && otherMemberName;
  const isUnconfirmed = reasons.includes(UNCONFIRMED);
  return (
    <ScanRow
      tone="bad"
      headline={
        isUnconfirmed
          ? dotted(t(`verdicts:kinds.${scan}`), t('verdicts:outcomes.unsure'))
          : t(`verdicts:refused.${scan}`)
      }
      subject={title ?? barcode ?? undefined}
      details={
        wasCard
          ? [t('resolve:wasCard', { name: otherMemberName })]
          : [
              ...reasons.map(explainReason),
              loan?.memberName && t('verdicts:outTo', { name: loan.memberName }),
            ]
      }
      origin={dotted(
        refusal.memberName ?? refusal.card,
        title && barcode,
        useFormat().instant(refusal.scannedAt),
        scannedBy && t('resolve:scannedBy', { name: scannedBy }),
      )}
    >
      <Settling
        barcode={barcode}
        isGone={isGone}
        apply={(choices) => post(`/desk/refusals/${id}/apply`, choices)}
        dismissal={remove(`/desk/refusals/${id}`)}
      >
        {(recorder) =>
          isUnconfirmed || (scan === 'undo' && !undo) ? null : scan === 'checkout' ? (
            <WaysToLend refusal={refusal} recorder={recorder} />
          ) : (
            title && (
              <RecordButton recorder={recorder} choices={anyway(refusal)}>
                {t(`verdicts:anyway.${scan}`)}
              </RecordButton>
            )
          )
        }
      </Settling>
    </ScanRow>
  );
}

/** The refusals that nobody saw at once, from every desk. */
export function Refusals() {
  const empty = { title: t('resolve:noneRefused'), hint: t('resolve:noneRefusedHint') };
  return (
    <Panel title={t('resolve:refused')} hint={t('resolve:refusedHint')}>
      <WaitingList list={get('/desk/refusals')} empty={empty}>
        {(refusal, isGone) => <Row refusal={refusal} isGone={isGone} />}
      </WaitingList>
    </Panel>
  );
}
