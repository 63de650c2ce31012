import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { filesOf } from '../db/location.ts';
import { failure } from '../errors/explain.ts';
import { assertLibraryExists, type LibraryOptions, libraryOption } from './library-option.ts';

const find = (path: string) => statSync(path, { bigint: true, throwIfNoEntry: false });

/** Under any name or link. */
export function assertNotLibrary(file: string, db: string) {
  const given = find(file);
  for (const own of filesOf(db).map(find)) {
    const isSame = own && own.ino === given?.ino && own.dev === given.dev;
    if (isSame) throw new Error(`${file} is the library itself.`);
  }
}

function assertMayWrite(file: string, { db, force }: LibraryOptions & { force?: boolean }) {
  if (!find(dirname(file))?.isDirectory()) throw new Error(`There is no folder ${dirname(file)}.`);
  const present = find(file);
  if (!present) return;
  if (!present.isFile()) throw new Error(`${file} is not a file. Name the file to write.`);
  assertNotLibrary(file, db);
  if (present.size > 0 && !force) {
    throw new Error(`${file} exists. Choose another name, or replace it with --force.`);
  }
}

export function backupCommand(program: Command) {
  program
    .command('backup')
    .description('write a verified copy of the library to one file, even while it is served')
    .argument('<file>')
    .option('--force', 'replace the file if it exists')
    .addOption(libraryOption())
    .action(async (name: string, options) => {
      const file = resolve(name);
      assertLibraryExists(options.db);
      assertMayWrite(file, options);
      const { takeBackup } = await import('../backup/take.ts');
      const bytes = await takeBackup(options.db, file).catch((error) => {
        throw failure('No backup was made.', error);
      });
      console.log(`Backed up to ${file} (${(bytes / 1e6).toFixed(1)} MB, verified).`);
    });
}
