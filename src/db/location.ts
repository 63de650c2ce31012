import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

export const isPostgresUrl = (location: string) => /^postgres(ql)?:\/\//i.test(location);

/** The full path of a library that is a file on this computer. One on a database server has none. */
export const fileOf = (location: string) =>
  isPostgresUrl(location) ? undefined : resolve(location);

/** That file, and those that SQLite keeps beside it. */
export function filesOf(location: string): string[] {
  const file = fileOf(location);
  return file ? [`${file}-wal`, `${file}-shm`, file] : [];
}

/** Whether opening it would make a new file. */
export function isMissing(location: string): boolean {
  const file = fileOf(location);
  return file !== undefined && !existsSync(file);
}
