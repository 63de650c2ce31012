import { Checkbox, Group, Paper, Text, Title } from '@mantine/core';
import { IconChecks } from '@tabler/icons-react';
import type { Slip } from '../../../../src/notices/print-routes.ts';
import type { Shape } from '../../api/reads.ts';
import { COMMON } from '../../language/common.ts';
import { useFormat } from '../../language/format.ts';
import { classOf, dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { useAddressValue } from '../../parts/address.ts';
import { Empty } from '../../parts/empty.tsx';
import { useChoice } from '../../parts/filter.tsx';
import { TextLink } from '../../parts/links.tsx';
import { Paged } from '../../parts/paged.tsx';
import { DataTable } from '../../parts/table.tsx';
import { ClassFilter, useClassQuery } from '../members/groups.tsx';
import { usePrintout } from '../printout.tsx';
import { STAFF } from '../words.ts';
import classes from './notices.module.css';
import { NoticesFrame } from './notices-frame.tsx';
import { NOTICES } from './words.ts';

type Addressed = Shape<typeof Slip>;

function Slips({ slips }: { slips: Addressed[] }) {
  const { number: numberName } = useWords(STAFF);
  return (
    <div className={classes.slips}>
      {slips.map((slip) => (
        <article key={slip.id} className={classes.slip}>
          <Text fw={700}>
            {dotted(classOf(slip), slip.number && `${numberName} ${slip.number}`, slip.name)}
          </Text>
          <Text size="sm" c="dimmed" mb="xs">
            {slip.subject}
          </Text>
          {slip.text}
        </article>
      ))}
    </div>
  );
}

function ClassList({ slips, label }: { slips: Addressed[]; label: string }) {
  const names = useWords(STAFF);
  const { overdue, due } = useWords(COMMON);
  const { day } = useFormat();
  return (
    <DataTable
      label={label}
      items={slips.flatMap(({ number, name, books }) =>
        books.map((book) => ({ number, name, ...book })),
      )}
      columns={[
        { heading: names.number, cell: ({ number }) => number },
        { heading: names.name, cell: ({ name }) => name },
        { heading: names.book, cell: ({ title }) => title },
        { heading: names.barcode, cell: ({ barcode }) => barcode },
        {
          heading: names.status,
          cell: (book) =>
            dotted(due(day(book.day)), book.daysOverdue > 0 && overdue(book.daysOverdue)),
        },
      ]}
    />
  );
}

/** Each class starts a new sheet, to be handed to its teacher. */
function ByClass({ slips, isList, kind }: { slips: Addressed[]; isList: boolean; kind: string }) {
  const { noClass } = useWords(STAFF);
  return [...new Set(slips.map(classOf))].map((name) => {
    const own = slips.filter((slip) => classOf(slip) === name);
    const label = dotted(name || noClass, kind);
    return (
      <section key={name} className={classes.class}>
        <Title order={2} size="h4" my="xs">
          {label}
        </Title>
        {isList ? <ClassList slips={own} label={label} /> : <Slips slips={own} />}
      </section>
    );
  });
}

export default function SlipsPage() {
  const t = useWords(NOTICES);
  const { overdue, 'due-soon': soon, 'hold-ready': ready } = t.kinds;
  const [kind, kindChoice] = useChoice('kind', t.kind, {
    overdue,
    'due-soon': soon,
    'hold-ready': ready,
  });
  const [layout, layoutChoice] = useChoice('layout', t.layout, t.layouts);
  const [withoutEmail, setWithoutEmail] = useAddressValue('withoutEmail');
  const list = {
    path: '/notices',
    query: { kind, ...useClassQuery(), withoutEmail: withoutEmail || null },
  };
  const draw = (slips: Addressed[]) => (
    <ByClass slips={slips} isList={layout === 'lists'} kind={t.kinds[kind]} />
  );
  const { button, printout, className } = usePrintout({ ...list, children: draw });
  return (
    <NoticesFrame actions={button}>
      <Paper className={className}>
        <Group gap="xs" mb="sm" className="screen-only">
          {kindChoice}
          <ClassFilter />
          {layoutChoice}
          <Checkbox
            label={t.withoutEmail}
            mr="auto"
            checked={!!withoutEmail}
            onChange={({ target }) => setWithoutEmail(target.checked ? 'true' : '')}
          />
          <TextLink to={`/notices/wording?kind=${kind}`}>{t.editWording}</TextLink>
        </Group>
        <Paged<Addressed>
          {...list}
          empty={<Empty icon={IconChecks} title={t.noSlips} hint={t.noSlipsHint} />}
        >
          {draw}
        </Paged>
      </Paper>
      {printout}
    </NoticesFrame>
  );
}
