import { Group, Stack, Text } from '@mantine/core';
import type { Hold } from '../../../../shared/api/holds.ts';
import type { Loan } from '../../../../shared/api/loans.ts';
import type { TitleDetail } from '../../../../shared/api/titles.ts';
import { create, post } from '../../api/calls.ts';
import { useSession } from '../../api/session.ts';
import { signInPath } from '../../components/account/destination.ts';
import { DueTag } from '../../components/loans/due-tag.tsx';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { dotted } from '../../i18n/names.ts';
import { Action, type ActionLook } from '../../ui/action.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { CancelHold, HoldTag, LoanActions, useMayServeSelf, useOwn } from './own.tsx';

export type Copy = TitleDetail['books'][number];

interface Props {
  title: TitleDetail;
  /** The copy whose label was scanned. */
  scanned: Copy | undefined;
}

interface BorrowProps extends ActionLook {
  what: { bookId: number; takeOver?: true } | { titleId: number };
  children?: string;
}

function Borrow({ what, children, ...look }: BorrowProps) {
  const { dayWithWeekday } = useFormat();
  const confirm =
    'takeOver' in what
      ? { title: t('reader:takeOverTitle'), text: t('reader:takeOverText') }
      : undefined;
  return (
    <Action
      size="md"
      {...look}
      request={create('/loans', what)}
      confirm={confirm}
      done={({ dueOn }) => t('reader:borrowed', { day: dayWithWeekday(dueOn) })}
    >
      {children ?? t('reader:borrow')}
    </Action>
  );
}

/** The loan must name the very copy that leaves the shelf. */
function BorrowOneOf({ copies, titleId }: { copies: Copy[]; titleId: number }) {
  const [first, second] = copies;
  if (first && !second) return <Borrow what={{ bookId: first.id }} />;
  return (
    <DialogButton
      size="md"
      variant="filled"
      label={t('reader:borrow')}
      title={t('reader:whichCopy')}
    >
      {() => (
        <>
          {copies.map(({ id, barcode, location }) => (
            <Borrow key={id} variant="light" what={{ bookId: id }}>
              {dotted(barcode, location)}
            </Borrow>
          ))}
          <Borrow variant="default" what={{ titleId }}>
            {t('reader:noLabel')}
          </Borrow>
        </>
      )}
    </DialogButton>
  );
}

function Ways({ title, scanned, hold }: Props & { hold: Hold | undefined }) {
  const { unstaffed } = useSession().library;
  const mayBorrow = useMayServeSelf();
  const isFree = ({ id, status }: Copy) => status === 'available' || id === hold?.bookId;
  const free = (scanned ? [scanned] : title.books).filter(isFree);
  const canBorrow = mayBorrow && free.length > 0;
  return (
    <Stack gap="sm">
      {hold && (
        <div>
          <HoldTag hold={hold} />
        </div>
      )}
      {canBorrow && <BorrowOneOf copies={free} titleId={title.id} />}
      {!mayBorrow && !hold && free.length > 0 && <Text>{t('reader:atDesk')}</Text>}
      {mayBorrow && unstaffed && scanned?.status === 'on-loan' && (
        <Borrow what={{ bookId: scanned.id, takeOver: true }}>{t('reader:takeOver')}</Borrow>
      )}
      {hold && <CancelHold hold={hold} />}
      {!hold && !canBorrow && title.copies > 0 && (
        <Action
          size="md"
          variant={free.length > 0 ? 'default' : 'filled'}
          request={post('/holds', { titleId: title.id })}
          done={t('reader:held')}
        >
          {t('reader:hold')}
        </Action>
      )}
    </Stack>
  );
}

/** What this reader can do with this title now. */
export function Offer({ title, scanned }: Props) {
  const { loans, holds } = useOwn();
  const hold = holds.find(({ titleId }) => titleId === title.id);
  if (!useSession().me) {
    return (
      <ButtonLink fullWidth size="md" to={signInPath()}>
        {t('reader:signInToBorrow')}
      </ButtonLink>
    );
  }
  const isThis = ({ bookId, titleId }: Loan) =>
    scanned ? bookId === scanned.id : titleId === title.id;
  return (
    <Loaded read={loans}>
      {({ items }) => {
        const loan = items.find(isThis);
        if (!loan) return <Ways title={title} scanned={scanned} hold={hold} />;
        return (
          <Stack gap="sm">
            <Group justify="space-between" gap="xs">
              <Text fw={600}>{t('reader:youHaveIt')}</Text>
              <DueTag loan={loan} />
            </Group>
            <LoanActions key={loan.id} loan={loan} />
          </Stack>
        );
      }}
    </Loaded>
  );
}
