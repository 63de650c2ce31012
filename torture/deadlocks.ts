import type { Finding } from './checker.ts';

export const DEADLOCK_SETTINGS = [
  // Far below the servers' wait for a lock, which would otherwise end some deadlocks unnoticed.
  'deadlock_timeout = 50ms',
  "log_line_prefix = '%e '",
];

/** The details of an error with the SQLSTATE `deadlock_detected`, with their indented lines. */
const REPORT = /^40P01 DETAIL:.*(\n\t.*)*/gm;

/**
 * Each deadlock in PostgreSQL's log, as the statements that waited for each other. A retry may hide
 * one from the clients, and a crash resets the count in `pg_stat_database`.
 */
export function* deadlocksIn(log: string): Generator<Finding> {
  for (const [report] of log.matchAll(REPORT)) {
    const [, ...statements] = report.replace(/\s+/g, ' ').split(/ Process \d+: /);
    yield { kind: 'deadlock', detail: [...new Set(statements)].sort().join(' AGAINST ') };
  }
}
