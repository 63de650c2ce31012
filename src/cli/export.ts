import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import { Branch, EXPORT_FORMATS, EXPORTED, FORMAT_NAMES } from '../../shared/api/exports.ts';
import type { Db } from '../db/db.ts';
import { checkExport, type Export, fileNameOf } from '../exports/formats.ts';
import { assertNotLibrary } from './backup.ts';
import { type LibraryOptions, libraryOption, withLibrary } from './library-option.ts';

const EVERYTHING: Export[] = [
  ...EXPORTED.map((what) => ({ what, format: 'csv' as const })),
  { what: 'catalogue', format: 'marc' },
  { what: 'catalogue', format: 'marcxml' },
];

/** A file gets its name only when it is whole. Only its owner may read it: it may hold names. */
async function write(db: Db, wanted: Export, path: string | undefined) {
  const { exportText } = await import('../exports/text.ts');
  if (!path) return pipeline(exportText(db, wanted), process.stdout, { end: false });
  const partial = `${path}.${randomUUID()}.part`;
  try {
    await pipeline(
      exportText(db, wanted),
      createWriteStream(partial, { mode: 0o600, flush: true }),
    );
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
  console.log(`Wrote ${path}`);
}

function formatNamedBy(path = '') {
  const extension = extname(path).slice(1).toLowerCase();
  if (/^xls/.test(extension)) throw new Error('Name the file .csv, which spreadsheets open.');
  return FORMAT_NAMES.find(
    (name) => extension === name || extension === EXPORT_FORMATS[name].extension,
  );
}

function parseBranch(code: string): string {
  if (code.match(Branch.pattern ?? '')) return code;
  throw new InvalidArgumentError('A library code has up to 10 letters, digits, - or _.');
}

type Flags = LibraryOptions & { format?: Export['format']; branch?: string; force?: boolean };

async function exportFiles(what: Export['what'] | 'all', path: string | undefined, flags: Flags) {
  if (what === 'all' && !path) throw new Error('Name a folder for the files.');
  const files =
    what === 'all'
      ? EVERYTHING.map((wanted) => ({ wanted, file: join(path ?? '', fileNameOf(wanted)) }))
      : [{ wanted: { what, format: flags.format ?? formatNamedBy(path) ?? 'csv' }, file: path }];
  for (const { wanted, file } of files) {
    checkExport(wanted);
    if (file) assertNotLibrary(file, flags.db);
    if (file && !flags.force && existsSync(file))
      throw new Error(`${file} exists. Add --force to replace it.`);
  }
  await withLibrary(flags, async (database) => {
    if (what === 'all' && path) await mkdir(path, { recursive: true });
    await database.longRead(async (db) => {
      for (const { wanted, file } of files)
        await write(db, { ...wanted, branch: flags.branch }, file);
    });
  });
}

export function exportCommand(program: Command) {
  program
    .command('export')
    .description('write the library out as CSV, MARC21 or MARCXML')
    .addArgument(new Argument('<what>').choices([...EXPORTED, 'all']))
    .argument('[path]', 'a file (else standard output), or a folder for all')
    .addOption(
      new Option('--format <format>', "else by the file's ending, or csv").choices(FORMAT_NAMES),
    )
    .option('--branch <code>', "the library's code in Koha, for MARC 952 $a and $b", parseBranch)
    .option('--force', 'replace files that exist')
    .addOption(libraryOption())
    .action(exportFiles);
}
