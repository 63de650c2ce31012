import type { Query } from '@lendonce/client';
import type { Hold } from '../../../../src/circulation/holds/hold.ts';
import type { Loan } from '../../../../src/circulation/loans/loan.ts';
import { dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import type { Column } from '../../parts/table.tsx';
import { TitleLine } from '../books/title-line.tsx';
import { MemberLink } from '../members/member-link.tsx';
import { STAFF } from '../words.ts';

/** The book's column, which a list for one title does without. */
export function useBookColumn({ titleId }: Query): Column<Loan | Hold>[] {
  const heading = useWords(STAFF).book;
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
  const heading = useWords(STAFF).member;
  return memberId
    ? []
    : [{ heading, cell: (item) => <MemberLink id={item.memberId} name={item.memberName} /> }];
}
