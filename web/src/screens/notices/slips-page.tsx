import { Checkbox, Group, Paper, Text, Title } from '@mantine/core';
import { IconChecks } from '@tabler/icons-react';
import type { Slip } from '../../../../shared/api/notices.ts';
import { get } from '../../api/calls.ts';
import type { Shape } from '../../api/reads.ts';
import { ClassFilter, useClassQuery } from '../../components/members/groups.tsx';
import { useFormat } from '../../i18n/format.ts';
import { t, texts } from '../../i18n/messages.ts';
import { classOf, dotted } from '../../i18n/names.ts';
import { useAddressValue } from '../../ui/address.ts';
import { Empty } from '../../ui/empty.tsx';
import { useChoice } from '../../ui/filter.tsx';
import { Hint } from '../../ui/hint.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Paged } from '../../ui/paged.tsx';
import { usePrintout } from '../../ui/printout.tsx';
import { DataTable } from '../../ui/table.tsx';
import classes from './notices.module.css';
import { NoticesFrame } from './notices-frame.ts';

type Addressed = Shape<typeof Slip>;

function Slips({ slips }: { slips: Addressed[] }) {
  return (
    <div className={classes.slips}>
      {slips.map((slip) => (
        <article key={slip.id} className={classes.slip}>
          <Text fw={700}>
            {dotted(
              classOf(slip),
              slip.number && t('staff:numbered', { number: slip.number }),
              slip.name,
            )}
          </Text>
          <Hint mb="xs">{slip.subject}</Hint>
          {slip.text}
        </article>
      ))}
    </div>
  );
}

function ClassList({ slips, label }: { slips: Addressed[]; label: string }) {
  const { day } = useFormat();
  return (
    <DataTable
      label={label}
      items={slips.flatMap(({ number, name, books }) =>
        books.map((book) => ({ number, name, ...book })),
      )}
      columns={[
        { heading: t('staff:number'), cell: ({ number }) => number },
        { heading: t('staff:name'), cell: ({ name }) => name },
        { heading: t('staff:book'), cell: ({ title }) => title },
        { heading: t('staff:barcode'), cell: ({ barcode }) => barcode },
        {
          heading: t('staff:status'),
          cell: (book) =>
            dotted(
              t('common:due', { day: day(book.day) }),
              book.daysOverdue > 0 && t('common:overdue', { count: book.daysOverdue }),
            ),
        },
      ]}
    />
  );
}

/** Each class starts a new sheet, to be handed to its teacher. */
function ByClass({ slips, isList, kind }: { slips: Addressed[]; isList: boolean; kind: string }) {
  return [...new Set(slips.map(classOf))].map((name) => {
    const own = slips.filter((slip) => classOf(slip) === name);
    const label = dotted(name || t('staff:noClass'), kind);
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
  const { overdue, 'due-soon': soon, 'hold-ready': ready } = texts('notice-pages:kinds');
  const [kind, kindChoice] = useChoice('kind', t('notice-pages:kind'), {
    overdue,
    'due-soon': soon,
    'hold-ready': ready,
  });
  const [layout, layoutChoice] = useChoice(
    'layout',
    t('notice-pages:layout'),
    texts('notice-pages:layouts'),
  );
  const [withoutEmail, setWithoutEmail] = useAddressValue('withoutEmail');
  const list = get('/notices', { kind, ...useClassQuery(), withoutEmail: !!withoutEmail || null });
  const draw = (slips: Addressed[]) => (
    <ByClass slips={slips} isList={layout === 'lists'} kind={t(`notice-pages:kinds.${kind}`)} />
  );
  const { button, printout, className } = usePrintout(list, draw);
  return (
    <NoticesFrame actions={button}>
      <Paper className={className}>
        <Group gap="xs" mb="sm" className="screen-only">
          {kindChoice}
          <ClassFilter hasLeavers />
          {layoutChoice}
          <Checkbox
            label={t('notice-pages:withoutEmail')}
            mr="auto"
            checked={!!withoutEmail}
            onChange={({ target }) => setWithoutEmail(target.checked ? 'true' : '')}
          />
          <TextLink to={`/notices/wording?kind=${kind}`}>{t('notice-pages:editWording')}</TextLink>
        </Group>
        <Paged list={list} empty={<Empty icon={IconChecks} {...texts('notice-pages:noSlips')} />}>
          {draw}
        </Paged>
      </Paper>
      {printout}
    </NoticesFrame>
  );
}
