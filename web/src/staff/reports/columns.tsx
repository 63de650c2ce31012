import { useFormat } from '../../language/format.ts';
import { classOf, dotted, titleOf } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { TextLink } from '../../parts/links.tsx';
import type { Column } from '../../parts/table.tsx';
import { TitleLine } from '../books/title-line.tsx';
import { MemberLink } from '../members/member-link.tsx';
import { STAFF } from '../words.ts';
import type { Rows } from './rows.ts';
import { REPORTS } from './words.ts';

export function useReportColumns(): { [Name in keyof Rows]: Column<Rows[Name]>[] } {
  const t = useWords(REPORTS);
  const names = useWords(STAFF);
  const { day, number } = useFormat();
  const count = <
    Name extends
      | 'loans'
      | 'daysOverdue'
      | 'titles'
      | 'books'
      | 'onLoan'
      | 'damaged'
      | 'lost'
      | 'withdrawn',
  >(
    name: Name,
  ): Column<Record<Name, number>> => ({
    heading: t[name],
    kind: 'number',
    cell: (row) => number(row[name]),
  });
  const reader: Column<Rows['members'] | Rows['overdue']>[] = [
    { heading: names.name, cell: ({ memberId, name }) => <MemberLink id={memberId} name={name} /> },
    { heading: names.class, cell: classOf },
    { heading: names.number, cell: (row) => row.number },
  ];
  const barcode: Column<{ barcode: string }> = {
    heading: names.barcode,
    cell: (row) => row.barcode,
  };
  return {
    loans: [{ heading: t.start, cell: ({ start }) => day(start) }, count('loans')],
    'most-borrowed': [
      { heading: names.book, cell: (row) => <TitleLine book={row} titleId={row.titleId} /> },
      count('loans'),
    ],
    groups: [
      { heading: names.class, cell: (row) => classOf(row) || names.noClass },
      count('loans'),
    ],
    members: [...reader, count('loans')],
    overdue: [
      ...reader,
      { heading: names.book, cell: ({ title }) => title },
      barcode,
      { heading: names.due, cell: ({ dueOn }) => day(dueOn) },
      count('daysOverdue'),
    ],
    'never-borrowed': [
      {
        heading: names.book,
        cell: (row) => <TextLink to={`/titles/copies/${row.id}`}>{titleOf(row)}</TextLink>,
      },
      barcode,
      { heading: t.where, cell: ({ location, callNumber }) => dotted(location, callNumber) },
      { heading: t.addedOn, cell: ({ addedOn }) => day(addedOn) },
    ],
    holdings: [
      { heading: t.division, cell: ({ name }) => name ?? t.unset },
      ...(['titles', 'books', 'onLoan', 'damaged', 'lost', 'withdrawn'] as const).map(count),
    ],
  };
}
