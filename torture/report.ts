import { OPERATION_KINDS } from './history.ts';
import type { torture } from './run.ts';

const EXAMPLES = 10;

const sum = (counts: Record<string, number>) => Object.values(counts).reduce((a, b) => a + b, 0);

function tally(words: Iterable<string>) {
  const counts: Record<string, number> = {};
  for (const word of words) counts[word] = (counts[word] ?? 0) + 1;
  return counts;
}

export function summarise(run: Awaited<ReturnType<typeof torture>>) {
  const { history, findings, faults, tries, seconds } = run;
  const outcomesOf = (kind: string) =>
    tally(history.filter((op) => op.kind === kind).map(({ outcome }) => outcome));
  const examples = findings.map(({ kind, detail }) => `${kind}: ${detail}`);
  return {
    passed: findings.length === 0 && !tries[500],
    operations: history.length,
    outcomes: Object.fromEntries(OPERATION_KINDS.map((kind) => [kind, outcomesOf(kind)])),
    deadlocks: findings.filter(({ kind }) => kind === 'deadlock').length,
    replayed: history.filter(({ wasReplayed }) => wasReplayed).length,
    faults,
    tries,
    seconds,
    findings: tally(findings.map(({ kind }) => kind)),
    examples: [...new Set(examples)].slice(0, EXAMPLES),
  };
}

const number = (count = 0) => count.toLocaleString('en');
const table = (head: string[], rows: string[][]) =>
  [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

export function toMarkdown(title: string, summary: ReturnType<typeof summarise>): string {
  const { operations, outcomes, replayed, faults, tries, seconds, findings, examples } = summary;
  const found = Object.entries(findings).map(([kind, count]) => `${number(count)} ${kind}`);
  if (tries[500]) found.push(`${number(tries[500])} answered with a 500`);
  return [
    `## ${title}`,
    `${number(operations)} operations and ${number(sum(faults))} faults in ${seconds} s. ` +
      `Of ${number(sum(tries))} tries, ${number(tries[0])} got no answer, ${number(tries[503])} a 503 ` +
      `and ${number(tries[500])} a 500. ${number(replayed)} operations ended in a replay. ` +
      `There were ${number(summary.deadlocks)} deadlocks.`,
    table(
      ['operation', 'confirmed', 'refused', 'unknown'],
      Object.entries(outcomes).map(([kind, { confirmed, refused, unknown }]) => [
        kind,
        ...[confirmed, refused, unknown].map(number),
      ]),
    ),
    table(
      ['fault', 'times'],
      Object.entries(faults).map(([name, count]) => [name, number(count)]),
    ),
    summary.passed ? 'Passed: nothing lost, nothing doubled.' : `FAILED. ${found.join(', ')}`,
    examples.map((example) => `- ${example}\n`).join(''),
  ].join('\n\n');
}
