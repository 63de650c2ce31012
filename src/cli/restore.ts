import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { failure } from '../errors/explain.ts';
import { assertNotLibrary } from './backup.ts';
import { libraryOption } from './library-option.ts';

export function restoreCommand(program: Command) {
  program
    .command('restore')
    .description('fill an empty database, SQLite or PostgreSQL, from a backup of either')
    .argument('<file>')
    .option('--force', 'replace the library that is there, after keeping a copy of it')
    .addOption(libraryOption())
    .action(async (name: string, { db, force = false }) => {
      const file = resolve(name);
      if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
        throw new Error(`There is no file ${file}.`);
      }
      assertNotLibrary(file, db);
      const { restoreBackup } = await import('../backup/restore.ts');
      const restoration = { file, location: db, force, now: new Date() };
      const { contents, description, replaced } = await restoreBackup(restoration).catch(
        (error) => {
          if (error.code !== 'LIBRARY_NOT_EMPTY') throw failure('Nothing was restored.', error);
          throw new Error(`Nothing was restored. ${error.message} Replace it with --force.`);
        },
      );
      const counts = Object.entries(contents).map(([what, count]) => `${what}: ${count}`);
      console.log(`Restored into ${description} (${counts.join(', ')}).`);
      if (replaced) console.log(`The library that was there is kept in ${replaced}.`);
      if (replaced) console.log('It is deleted after 30 days. Move it to keep it for longer.');
      console.log('Everyone must sign in again.');
      console.log(
        'No backup holds the mail password or the look-up key: enter them again in Settings.',
      );
    });
}
