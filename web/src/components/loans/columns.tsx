import type { Query } from '@lendonce/client';
import type { Hold } from '../../../../shared/api/holds.ts';
import type { Loan } from '../../../../shared/api/loans.ts';
import { t } from '../../i18n/messages.ts';
import { dotted } from '../../i18n/names.ts';
import type { Column } from '../../ui/table.tsx';
import { TitleLine } from '../books/title-line.tsx';
import { MemberLink } from '../members/member-link.tsx';

/** The book's column, which a list for one title does without. */
export function useBookColumn({ titleId }: Query): Column<Loan | Hold>[] {
  const heading = t('staff:book');
  const cell = (item: Loan | Hold) => (
    <TitleLine
      book={{ ...item, author: dotted(item.barcode, item.author) }}
      titleId={item.titleId}
    />
  );
  return titleId ? [] : [{ heading, cell }];
}

/** The member's column, which a list for one member does without. */
export function useMemberColumn({
  memberId,
}: Query = {}): Column<Pick<Loan, 'memberId' | 'memberName'>>[] {
  const heading = t('staff:member');
  return memberId
    ? []
    : [{ heading, cell: (item) => <MemberLink id={item.memberId} name={item.memberName} /> }];
}
