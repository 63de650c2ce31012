import { execFile } from 'node:child_process';
import { expect, test } from 'vitest';
import { describeEachDatabase } from '../support/databases.ts';

const TIME_LIMIT_MS = 180_000;

const torture = (...args) =>
  new Promise((resolve, reject) => {
    const command = ['scripts/torture.js', '--json', '--members', '20', ...args];
    execFile(process.execPath, command, (failure, stdout, stderr) => {
      const report = /^\{.*/m.exec(stdout)?.[0];
      if (report) resolve({ code: failure?.code ?? 0, ...JSON.parse(report) });
      else reject(new Error(stderr));
    });
  });

describeEachDatabase('a short torture run', (kind) => {
  test('loses nothing, doubles nothing and never deadlocks under each kind of fault', {
    timeout: TIME_LIMIT_MS,
  }, async () => {
    const run = await torture('--db', kind, '--operations', '2000', '--faults', '14');
    expect(run).toMatchObject({ examples: [], deadlocks: 0, passed: true, code: 0 });
    expect(Object.keys(run.faults)).toHaveLength(kind === 'sqlite' ? 7 : 14);
    for (const [write, { confirmed = 0 }] of Object.entries(run.outcomes))
      expect(confirmed, write).toBeGreaterThan(0);
    expect(run.replayed).toBeGreaterThan(0);
  });
});

// A kill leaves one with rows whose keys are missing, and the other with keys whose answers are.
test.each([
  ['keys-outside', 'doubled'],
  ['no-transaction', 'unsettled'],
])(
  'the run fails on the build %s, with writes that are %s',
  { timeout: TIME_LIMIT_MS },
  async (build, finding) => {
    const plan = ['--operations', '1500', '--faults', '6', '--only', 'kill a server'];
    const { code, findings } = await torture('--db', 'sqlite', '--broken', build, ...plan);
    expect(code).toBe(1);
    expect(findings[finding]).toBeGreaterThan(0);
  },
);
