import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runLendonce } from '../support/program.ts';
import { csv, type Jobs, type Library, NEW_TITLES } from './jobs.ts';
import { anyOf, PASSWORD } from './library.ts';

/** The commands that work on a library while it is served. */
export function commandsOf({ db, folder, size }: Library): Jobs {
  let lastOutput = '';
  const command = (name: string, args: () => string[], input?: string): Jobs[number] => [
    `lendonce ${name}`,
    async () => {
      lastOutput = (await runLendonce([...name.split(' '), ...args(), '--db', db], input)).stdout;
    },
  ];
  const importing = (kind: string, bytes: Buffer) => {
    const file = join(folder, `${kind}.csv`);
    writeFileSync(file, bytes);
    return command(`import ${kind}`, () => [file, '--json']);
  };
  const pastLoan = (n: number) =>
    `C${anyOf(size.members, n)},B${anyOf(size.books, n)},2001-01-13,2001-01-23`;
  const newcomer = ['--card', 'NEW'];
  return [
    command('check', () => []),
    command('backup', () => [join(folder, 'backup.db'), '--force']),
    command('export all', () => [join(folder, 'exported'), '--force']),
    importing(
      'members',
      csv('Card,Name', 2000, (n) => `NEW${n},Newcomer ${n}`),
    ),
    importing('loans', csv('Card,Barcode,Loaned,Returned', 2000, pastLoan)),
    importing('catalogue', NEW_TITLES),
    command('import undo', () => [String(JSON.parse(lastOutput).id)]),
    command('user add', () => [...newcomer, '--name', 'Sample Newcomer']),
    command('user reset-password', () => [...newcomer, '--password-stdin'], PASSWORD),
    command('token create', () => newcomer),
    command('token revoke', () => newcomer),
  ];
}
