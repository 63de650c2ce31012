import { Stack } from '@mantine/core';
import type { TitleDetail } from '../../../../shared/api/titles.ts';
import { create } from '../../api/calls.ts';
import { may, useSession } from '../../api/session.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { dotted } from '../../i18n/names.ts';
import type { ActionLook } from '../../ui/action.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { OneAction, Replaced, Slot } from './outcome.tsx';

export type Copy = TitleDetail['books'][number];

export function useMayServeSelf() {
  const session = useSession();
  return session.library.selfService || may(session, 'staff');
}

export function useBorrowedText() {
  const { dayWithWeekday } = useFormat();
  return ({ dueOn }: { dueOn: string }) => t('reader:borrowed', { day: dayWithWeekday(dueOn) });
}

interface BorrowProps extends ActionLook {
  what: { bookId: number; takeOver?: true } | { titleId: number };
  children?: string;
}

export function Borrow({ what, children, ...look }: BorrowProps) {
  const confirm =
    'takeOver' in what
      ? { title: t('reader:takeOverTitle'), text: t('reader:takeOverText') }
      : undefined;
  return (
    <OneAction
      {...look}
      request={create('/loans', what)}
      confirm={confirm}
      outcome={useBorrowedText()}
    >
      {children ?? t('reader:borrow')}
    </OneAction>
  );
}

interface ChoiceProps {
  titleId: number;
  copies: Copy[];
  /** The loan that came of it. */
  loan: { dueOn: string } | undefined;
  onClose: () => void;
}

/** The loan must name the very copy that leaves the shelf. It stays open, to take a second tap. */
export function CopyChoice({ titleId, copies, loan, onClose }: ChoiceProps) {
  const borrowedText = useBorrowedText();
  return (
    <Dialog title={t('reader:whichCopy')} onClose={onClose}>
      <Replaced news={loan && borrowedText(loan)}>
        <Stack gap="sm">
          {copies.map(({ id, barcode, location }) => (
            <Slot key={id}>
              <Borrow variant="light" what={{ bookId: id }}>
                {dotted(barcode, location)}
              </Borrow>
            </Slot>
          ))}
          <Slot>
            <Borrow variant="default" what={{ titleId }}>
              {t('reader:noLabel')}
            </Borrow>
          </Slot>
        </Stack>
      </Replaced>
    </Dialog>
  );
}
