import type { ReactNode } from 'react';
import { useFormat } from '../../language/format.ts';
import { useWords } from '../../language/words.ts';
import { useFilters } from '../../parts/address.ts';
import { useChoice } from '../../parts/filter.tsx';
import { DayFilter } from '../day-filter.tsx';
import { ClassFilter, useClassQuery } from '../members/groups.tsx';
import { MEMBERS } from '../members/words/members.ts';
import type { Rows } from './rows.ts';
import { REPORTS } from './words.ts';

const YEARS_OFFERED = 6;

function usePeriod() {
  const t = useWords(REPORTS);
  const latest = Number(useFormat().today().slice(0, 4));
  const years = Array.from({ length: YEARS_OFFERED }, (_, ago) => [
    `y${latest - ago}`,
    t.yearFrom(latest - ago),
  ]);
  const [period, choice] = useChoice<string>('period', t.period, {
    now: t.thisYear,
    ...Object.fromEntries(years),
    days: t.chosenDays,
  });
  const days = useFilters('from', 'to');
  if (period !== 'days')
    return { query: period === 'now' ? {} : { year: period.slice(1) }, controls: choice };
  return {
    query: days,
    controls: (
      <>
        {choice}
        <DayFilter name="from" label={t.from} />
        <DayFilter name="to" label={t.to} />
      </>
    ),
  };
}

/** What a report can be asked, as its query and the fields that set it. */
export function useControls(report: keyof Rows): {
  query: Record<string, string | null | undefined>;
  controls: ReactNode;
} {
  const t = useWords(REPORTS);
  const period = usePeriod();
  const inClass = useClassQuery();
  const since = useFilters('since');
  const [span, spanChoice] = useChoice('by', t.by, t.spans);
  const [division, divisionChoice] = useChoice('by', t.by, t.divisions);
  const [sort, sortChoice] = useChoice('sort', useWords(MEMBERS).order, t.orders);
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
    'never-borrowed': { query: since, controls: <DayFilter name="since" label={t.since} /> },
    holdings: { query: { by: division }, controls: divisionChoice },
  }[report];
}
