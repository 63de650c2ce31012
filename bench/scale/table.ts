import { fixed, medianBy, printTable, whole } from '../support/report.ts';
import type { Answer, Stopwatch } from './stopwatch.ts';

const MOST_GROWTH = 1.5;
const LONGEST_STALL_MS = 100;

const ms = (value: number) => (value < 100 ? fixed(value) : whole(value));

/**
 * `libraries` are small then large, for each database. What is in `stalls` must grow with the
 * library, and is judged by its slowest scans. The worst is furthest beyond its goal.
 */
export function printTimes(libraries: Stopwatch[], stalls: Map<string, number[]>) {
  const names = new Set(libraries.flatMap(({ times }) => [...times.keys()]));
  const rows = [...names].map((name) => {
    const medians = libraries.map(({ times }) => medianBy(times.get(name) ?? [], Number));
    const [small = 0, large = 0, otherSmall = 0, otherLarge = 0] = medians;
    const growth = Math.max(large / small || 0, otherLarge / otherSmall || 0);
    const scans = stalls.get(name);
    const cells = [
      ...medians.map((median) => (median === undefined ? '' : ms(median))),
      growth > 0 ? `${fixed(growth)}x` : '',
      scans?.map(ms).join(' / ') ?? '',
    ];
    const badness = scans ? Math.max(0, ...scans) / LONGEST_STALL_MS : growth / MOST_GROWTH;
    return { badness, cells: [`\`${name}\``, ...cells] };
  });
  const sizes = ['SQLite small', 'SQLite large', 'PostgreSQL small', 'PostgreSQL large'];
  printTable(
    ['Milliseconds', ...sizes, 'Growth', 'Slowest scan meanwhile (large)'],
    rows.sort((a, b) => b.badness - a.badness).map(({ cells }) => cells),
  );
}

/** Names the routes of an OpenAPI document that none of these calls reached. */
export function printUntimed(openApi: Answer, calls: string[]) {
  const timed = calls.map((call) => call.split('?')[0] ?? '');
  const untimed = Object.entries<object>(openApi.paths)
    .flatMap(([path, methods]) => Object.keys(methods).map((m) => `${m.toUpperCase()} ${path}`))
    .filter((route) => {
      const pattern = new RegExp(`^${route.replace(/\{\w+\}/g, '[^/]+')}$`);
      return !timed.some((call) => pattern.test(call));
    });
  console.log(`Not timed: ${untimed.join(', ') || 'nothing'}\n`);
}
