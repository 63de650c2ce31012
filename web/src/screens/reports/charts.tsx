import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { dotted } from '../../i18n/names.ts';
import classes from './charts.module.css';

const HEIGHT = 150;
const MOST_DATES = 4;

/** The least round number, with a whole half, that no value passes. */
function ceilingOf(values: number[]) {
  const most = Math.max(2, ...values);
  const step = 2 * 10 ** Math.floor(Math.log10(most / 2));
  return Math.ceil(most / step) * step;
}

export function LoansChart({
  label,
  spans,
}: {
  label: string;
  spans: { start: string; loans: number }[];
}) {
  const { day, number } = useFormat();
  const ceiling = ceilingOf(spans.map(({ loans }) => loans));
  const yOf = (loans: number) => HEIGHT * (1 - loans / ceiling);
  const across = (slots: number) => `${(100 * slots) / spans.length}%`;
  const datedEvery = Math.ceil(spans.length / (MOST_DATES - 1));
  return (
    <div style={{ padding: `8px 0 0 ${number(ceiling).length + 1}ch` }}>
      <svg className={classes.chart} height={HEIGHT + 22} role="img" aria-label={label}>
        {[0, ceiling / 2, ceiling].map((level) => (
          <g key={level}>
            <line x2="100%" y1={yOf(level)} y2={yOf(level)} />
            <text x={-8} y={yOf(level) + 4} textAnchor="end">
              {number(level)}
            </text>
          </g>
        ))}
        {spans.map(({ start, loans }, index) => (
          <g key={start}>
            <rect
              x={across(index + 0.15)}
              width={across(0.7)}
              y={yOf(loans)}
              height={HEIGHT - yOf(loans)}
              rx={3}
            >
              <title>{dotted(day(start), t('statistics:total', { count: loans }))}</title>
            </rect>
            {index % datedEvery === 0 && (
              <text x={across(index + 0.15)} y={HEIGHT + 18}>
                {day(start)}
              </text>
            )}
          </g>
        ))}
      </svg>
    </div>
  );
}

export function Ranking({
  rows,
}: {
  rows: { key: string | number; name: ReactNode; loans: number }[];
}) {
  const { number } = useFormat();
  const most = Math.max(1, ...rows.map(({ loans }) => loans));
  if (rows.length === 0) return <Text c="dimmed">{t('statistics:noLoans')}</Text>;
  return (
    <ol className={classes.ranking}>
      {rows.map(({ key, name, loans }) => (
        <li key={key}>
          <Text truncate inherit>
            {name}
          </Text>
          {number(loans)}
          <svg aria-hidden="true">
            <rect width={`${(100 * loans) / most}%`} height={6} rx={3} />
          </svg>
        </li>
      ))}
    </ol>
  );
}
