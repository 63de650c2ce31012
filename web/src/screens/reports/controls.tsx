import type { ReactNode } from 'react';
import { ClassFilter, useClassQuery } from '../../components/members/groups.tsx';
import { useFormat } from '../../i18n/format.ts';
import { t, texts } from '../../i18n/messages.ts';
import { useFilters } from '../../ui/address.ts';
import { DayFilter } from '../../ui/day-filter.tsx';
import { useChoice } from '../../ui/filter.tsx';
import type { Rows } from './rows.ts';

const YEARS_OFFERED = 6;

function usePeriod() {
  const latest = Number(useFormat().today().slice(0, 4));
  const years = Array.from({ length: YEARS_OFFERED }, (_, ago) => [
    `y${latest - ago}`,
    t('statistics:yearFrom', { year: latest - ago }),
  ]);
  const [period, choice] = useChoice<string>('period', t('statistics:period'), {
    now: t('statistics:thisYear'),
    ...Object.fromEntries(years),
    days: t('statistics:chosenDays'),
  });
  const days = useFilters('from', 'to');
  if (period !== 'days')
    return { query: period === 'now' ? {} : { year: period.slice(1) }, controls: choice };
  return {
    query: days,
    controls: (
      <>
        {choice}
        <DayFilter name="from" label={t('statistics:from')} />
        <DayFilter name="to" label={t('statistics:to')} />
      </>
    ),
  };
}

/** What a report can be asked, as its query and the fields that set it. */
export function useControls(report: keyof Rows): {
  query: Record<string, string | null | undefined>;
  controls: ReactNode;
} {
  const period = usePeriod();
  const inClass = useClassQuery();
  const since = useFilters('since');
  const [span, spanChoice] = useChoice('by', t('statistics:by'), texts('statistics:spans'));
  const [division, divisionChoice] = useChoice(
    'by',
    t('statistics:by'),
    texts('statistics:divisions'),
  );
  const [sort, sortChoice] = useChoice('sort', t('members:order'), texts('statistics:orders'));
  return {
    loans: {
      query: { ...period.query, by: span },
      controls: (
        <>
          {period.controls}
          {spanChoice}
        </>
      ),
    },
    'most-borrowed': period,
    groups: period,
    members: {
      query: { ...period.query, ...inClass, sort },
      controls: (
        <>
          {period.controls}
          <ClassFilter />
          {sortChoice}
        </>
      ),
    },
    overdue: { query: inClass, controls: <ClassFilter /> },
    'never-borrowed': {
      query: since,
      controls: <DayFilter name="since" label={t('statistics:since')} />,
    },
    holdings: { query: { by: division }, controls: divisionChoice },
  }[report];
}
