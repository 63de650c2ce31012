import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError, Option } from 'commander';
import { builtFile } from '../src/installation/files.ts';
import { summarise, toMarkdown } from './report.ts';
import { STORAGES, torture } from './run.ts';

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

const { db, broken, json, ...plan } = new Command('npm run torture --')
  .description('Runs real clients against real servers under faults, and checks what was stored.')
  .addOption(
    new Option('--db <kind>', 'one database; default: each').choices(Object.keys(STORAGES)),
  )
  .option('--operations <count>', 'at least this many', wholeNumber, 50_000)
  .option('--faults <count>', 'exactly this many', wholeNumber, 50)
  .option('--members <count>', 'clients for each server', wholeNumber, 128)
  .option('--seed <number>', 'fixes the faults and the dice of each client', wholeNumber, 1)
  .option('--only <fault>', 'cause one kind of fault, such as "kill a server"')
  .addOption(
    new Option('--broken <build>', 'a build that must fail').choices([
      'keys-outside',
      'no-transaction',
    ]),
  )
  .option('--json', 'print one object a database')
  .parse()
  .opts<Parameters<typeof torture>[2] & { db?: string; broken?: string; json?: boolean }>();

const program = broken
  ? fileURLToPath(new URL(`${broken}.js`, import.meta.url))
  : builtFile('lendonce.js');

for (const kind of (db ? [db] : Object.keys(STORAGES)) as (keyof typeof STORAGES)[]) {
  const summary = summarise(await torture(kind, program, plan));
  console.log(json ? JSON.stringify(summary) : toMarkdown(`${kind}, seed ${plan.seed}`, summary));
  if (!summary.passed) process.exitCode = 1;
}
