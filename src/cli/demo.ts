import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { fillDemo } from '../demo/fill.ts';
import { parseLocation, withLibrary } from './library-option.ts';
import { type ListenOptions, serve, withListenOptions } from './serve.ts';

export function demoCommand(program: Command) {
  withListenOptions(program.command('demo').description('run a throwaway library with sample data'))
    // Not from LENDONCE_DB, which names someone's real library.
    .option('--db <file or url>', 'keep the sample in this empty library', parseLocation)
    .action(async (options: ListenOptions & { db?: string }) => {
      const folder = mkdtempSync(join(tmpdir(), 'lendonce-demo-'));
      try {
        const db = options.db ?? join(folder, 'library.db');
        const { cards, password } = await withLibrary({ db, create: true }, (database) =>
          fillDemo(database, new Date()),
        );
        await serve({ ...options, db }, () =>
          console.log(`Sign in as ${cards.join(' or ')} with the password ${password}`),
        );
      } finally {
        rmSync(folder, { recursive: true, force: true });
      }
    });
}
