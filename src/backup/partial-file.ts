import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileOf } from '../db/location.ts';

const PARTIAL_NAME = /^lendonce-[\da-f-]{36}\.partial(-journal)?$/;
/** No copy rests this long, so an older unfinished file was left by a crash. */
const ABANDONED_MS = 6 * 60 * 60 * 1000;

/** Lends a name in `folder` for an unfinished copy, and removes whatever is left under it. */
export async function withPartialFile<T>(folder: string, work: (partial: string) => Promise<T>) {
  await removeAbandoned(folder);
  const partial = join(folder, `lendonce-${randomUUID()}.partial`);
  try {
    return await work(partial);
  } finally {
    for (const suffix of ['', '-journal']) await rm(partial + suffix, { force: true });
  }
}

/** The same, on the library's own disk where it has one: the temporary folder may be small. */
export async function withScratchFile<T>(location: string, work: (file: string) => Promise<T>) {
  const file = fileOf(location);
  const folder = file ? dirname(file) : tmpdir();
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return withPartialFile(folder, work);
}

async function removeAbandoned(folder: string) {
  for (const name of await readdir(folder)) {
    if (!PARTIAL_NAME.test(name)) continue;
    const file = join(folder, name);
    try {
      if (Date.now() - (await stat(file)).mtimeMs > ABANDONED_MS) await rm(file);
    } catch {
      // It has just been finished, or is another account's.
    }
  }
}
