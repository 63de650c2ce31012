import { Button, Stack, Text } from '@mantine/core';
import { useIsFetching } from '@tanstack/react-query';
import { useState } from 'react';
import type { Shelf, ShelfHold } from '../../../../shared/api/shelf.ts';
import type { TitleDetail } from '../../../../shared/api/titles.ts';
import { post } from '../../api/calls.ts';
import { useSession } from '../../api/session.ts';
import { signInPath } from '../../components/account/destination.ts';
import { t } from '../../i18n/messages.ts';
import { ButtonLink, SecondaryLink } from '../../ui/links.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Borrow, type Copy, CopyChoice, useMayServeSelf } from './borrow.tsx';
import { OneAction, Outcome, Slot } from './outcome.tsx';
import { OwnHold } from './own-hold.tsx';
import { OwnLoan } from './own-loan.tsx';
import { OwnObstacles } from './own-obstacles.tsx';
import { isOpenHold, isOpenLoan, type Place } from './places.ts';
import { SteadyShelf } from './steady-shelf.tsx';

interface Props {
  title: TitleDetail;
  /** The copy whose label was scanned. */
  scanned: Copy | undefined;
}

const lendableCopies = ({ copies, referenceCopies = 0 }: TitleDetail) => copies - referenceCopies;

interface WaysProps extends Props {
  hold: ShelfHold | undefined;
  /** The copies that this reader could take now. */
  free: Copy[];
  onChoose: () => void;
}

/** The ways to get a book that the reader does not have. */
function Ways({ title, scanned, hold, free: [first, second], onChoose }: WaysProps) {
  const { unstaffed } = useSession().library;
  const mayBorrow = useMayServeSelf();
  if (mayBorrow && second)
    return (
      <Button aria-haspopup="dialog" onClick={onChoose}>
        {t('reader:borrow')}
      </Button>
    );
  if (mayBorrow && first) return <Borrow what={{ bookId: first.id }} />;
  if (lendableCopies(title) === 0) {
    const why = title.copies > 0 ? t('reader:readHere') : t('reader:noCopyToLend');
    return <Outcome tone="plain">{why}</Outcome>;
  }
  const mayTakeOver = mayBorrow && unstaffed && scanned?.status === 'on-loan';
  return (
    <>
      {mayTakeOver && (
        <Borrow what={{ bookId: scanned.id, takeOver: true }}>{t('reader:takeOver')}</Borrow>
      )}
      {hold ? (
        <Outcome tone="info">{t('reader:youHoldIt')}</Outcome>
      ) : (
        <OneAction
          variant={first || mayTakeOver ? 'default' : 'filled'}
          request={post('/holds', { titleId: title.id })}
          outcome={t('reader:held')}
        >
          {t('reader:hold')}
        </OneAction>
      )}
    </>
  );
}

/** Borrow and Place a hold have the top row to themselves. What reverses them stands below. */
function OwnOffer({ title, scanned, shelf, places }: Props & { shelf: Shelf; places: Place[] }) {
  const mayBorrow = useMayServeSelf();
  const [choices, setChoices] = useState<Copy[]>();
  const loans = shelf.loans.filter(({ bookId, titleId }) =>
    scanned ? bookId === scanned.id : titleId === title.id,
  );
  const holds = shelf.holds.filter(({ titleId }) => titleId === title.id);
  const [loan, hold] = [loans.find(isOpenLoan), holds.find(isOpenHold)];
  const isJustHeld = places.some(
    ({ kind, id, isLate }) => kind === 'hold' && id === hold?.id && isLate,
  );
  const free = (scanned ? [scanned] : title.books).filter(
    ({ id, status, referenceOnly }) =>
      (status === 'available' && !referenceOnly) || id === hold?.bookId,
  );

  function row(place: Place) {
    const key = `${place.kind} ${place.id}`;
    const isHere = ({ id }: { id: number }) => id === place.id;
    if (place.kind === 'loan') {
      const own = loans.find(isHere);
      return own && <OwnLoan key={key} loan={own} place={place} />;
    }
    const own = holds.find(isHere);
    return own && <OwnHold key={key} hold={own} loans={shelf.loans} offersBorrow={isJustHeld} />;
  }

  return (
    <Stack gap="sm">
      <Slot>
        {loan || isJustHeld ? (
          <Outcome>{loan ? t('reader:youHaveIt') : t('reader:held')}</Outcome>
        ) : (
          <Ways {...{ title, scanned, hold, free }} onChoose={() => setChoices(free)} />
        )}
      </Slot>
      {places.map(row)}
      {!mayBorrow && !loan && !hold && free.length > 0 && <Text>{t('reader:atDesk')}</Text>}
      {!loan && <OwnObstacles standing={shelf.standing} blockReason={shelf.blockReason} />}
      {choices && (
        <CopyChoice
          titleId={title.id}
          copies={choices}
          loan={loan}
          onClose={() => setChoices(undefined)}
        />
      )}
    </Stack>
  );
}

/** Why the copy in hand cannot be borrowed. One that is out can still be returned. */
function whyNotForLoan({ status, referenceOnly }: Copy) {
  if (status === 'lost') return t('reader:copyLost');
  if (status === 'withdrawn') return t('reader:copyWithdrawn');
  return referenceOnly && status === 'available' ? t('reader:readHere') : undefined;
}

/** News of the title waits for that of the shelf, or the reader's own loan would look like another's. */
function useInStepWithShelf(latest: Props) {
  const isShelfBehind = useIsFetching({ queryKey: ['read', '/me/shelf'] }) > 0;
  const [shown, setShown] = useState(latest);
  const hasNews = shown.title !== latest.title || shown.scanned !== latest.scanned;
  if (hasNews && !isShelfBehind) setShown(latest);
  return shown;
}

/** What this reader can do with this title now. */
export function Offer(props: Props) {
  const { title, scanned } = useInStepWithShelf(props);
  const { me } = useSession();
  const why = scanned && whyNotForLoan(scanned);
  if (why) {
    return (
      <Stack gap="sm">
        <Notice tone="warn">{why}</Notice>
        {lendableCopies(title) > 0 && (
          <SecondaryLink to={`/catalogue/${title.id}`}>{t('reader:otherCopies')}</SecondaryLink>
        )}
      </Stack>
    );
  }
  if (!me) {
    return (
      <ButtonLink fullWidth size="md" to={signInPath()}>
        {t('reader:signInToBorrow')}
      </ButtonLink>
    );
  }
  return (
    <SteadyShelf>
      {(shelf, { places }) => <OwnOffer {...{ title, scanned, shelf, places }} />}
    </SteadyShelf>
  );
}
