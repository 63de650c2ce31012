import type { ShelfHold, ShelfLoan } from '../../../../shared/api/shelf.ts';
import { post, remove } from '../../api/calls.ts';
import { useSession } from '../../api/session.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { dotted } from '../../i18n/names.ts';
import { Tag } from '../../ui/tag.tsx';
import { Borrow, useBorrowedText, useMayServeSelf } from './borrow.tsx';
import { OneAction, Outcome } from './outcome.tsx';
import { OwnRow } from './own-row.tsx';
import { isOpenHold } from './places.ts';

function HoldTag({ hold: { expiresOn, position, hasCopy } }: { hold: ShelfHold }) {
  const { dayWithWeekday } = useFormat();
  if (expiresOn)
    return <Tag tone="good">{t('reader:readyUntil', { day: dayWithWeekday(expiresOn) })}</Tag>;
  if (!hasCopy) return <Tag tone="warn">{t('reader:noCopyToLend')}</Tag>;
  if (position === 1) return <Tag tone="info">{t('reader:nextInQueue')}</Tag>;
  return position && <Tag tone="info">{t('reader:inQueue', { position })}</Tag>;
}

function nextStep({ barcode, location, callNumber, hasCopy }: ShelfHold, unstaffed: boolean) {
  if (barcode === null) return hasCopy ? t('reader:willBeKept') : t('reader:noCopyHint');
  if (!unstaffed) return t('reader:onHoldShelf', { barcode });
  const place = dotted(location, callNumber);
  return place ? t('reader:atPlace', { barcode, place }) : t('reader:onShelves', { barcode });
}

interface Props {
  hold: ShelfHold;
  /** The reader's, among which is the one that fulfilled it. */
  loans: ShelfLoan[];
  /** False where the page has a Borrow button of its own. */
  offersBorrow?: boolean;
}

function Ending({ hold: { status, loanId }, loans }: Props) {
  const borrowedText = useBorrowedText();
  const loan = loans.find(({ id }) => id === loanId);
  if (loan?.returnedAt === null) return <Outcome>{borrowedText(loan)}</Outcome>;
  return (
    <Outcome tone="plain">
      {status === 'cancelled' ? t('reader:holdCancelled') : t('reader:holdEnded')}
    </Outcome>
  );
}

export function OwnHold({ hold, loans, offersBorrow = true }: Props) {
  const { unstaffed } = useSession().library;
  const mayBorrow = useMayServeSelf() && offersBorrow;
  if (!isOpenHold(hold)) {
    const undo = { request: post(`/holds/${hold.id}/undo-cancel`), done: t('reader:cancelUndone') };
    return (
      <OwnRow tag={null} note="" undo={hold.canUndo && undo}>
        <Ending hold={hold} loans={loans} />
      </OwnRow>
    );
  }
  return (
    <OwnRow tag={<HoldTag hold={hold} />} note={nextStep(hold, unstaffed)} undo={false}>
      <OneAction
        variant="default"
        request={remove(`/holds/${hold.id}`)}
        outcome={t('reader:holdCancelled')}
      >
        {t('reader:cancelHold')}
      </OneAction>
      {mayBorrow && hold.bookId !== null ? <Borrow what={{ bookId: hold.bookId }} /> : <span />}
    </OwnRow>
  );
}
