import { Console } from 'node:console';
import { createWriteStream, readFileSync, renameSync, statSync } from 'node:fs';
import { userInfo } from 'node:os';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import envPaths from 'env-paths';
import { fileOf } from '../db/location.ts';
import { builtFile } from '../installation/files.ts';
import { installService, planService, settingsFile, uninstallService } from '../service/install.ts';
import type { Service } from '../service/plan.ts';
import { type LibraryOptions, libraryOption } from './library-option.ts';
import { type ListenOptions, readTls, serve, withListenOptions } from './serve.ts';

const MAX_LOG_BYTES = 10 * 2 ** 20;
const USER_HELP = "in this account's own session, even for root";

interface Scope {
  user?: boolean;
  runAs?: string;
}

type InstallOptions = ListenOptions & LibraryOptions & Scope & { dryRun?: boolean };

function describeService({ user, runAs }: Scope): Service {
  const { username, uid, homedir } = userInfo();
  const isSystemWide = uid === 0 && !user;
  if (runAs && !isSystemWide) throw new Error('--run-as needs sudo, and does not go with --user.');
  const name = (isSystemWide && (runAs || process.env.SUDO_USER)) || username;
  const folder = isSystemWide ? '/etc/lendonce' : envPaths('lendonce', { suffix: '' }).config;
  return {
    command: [process.execPath, builtFile('lendonce.js'), 'service', 'run', settingsFile(folder)],
    account: { name, uid, home: homedir },
    isSystemWide,
    folder,
  };
}

/** A service starts in another folder, so every path is made absolute. */
function lastingOptions(options: InstallOptions) {
  const { db, tlsCert, tlsKey, host, port, trustProxy, logLevel } = options;
  if (port === 0) throw new Error('A service needs a fixed port.');
  // Tried now, since a service that cannot start only says so in its log.
  readTls(options);
  const tls = tlsCert && tlsKey && { tlsCert: resolve(tlsCert), tlsKey: resolve(tlsKey) };
  return { db: fileOf(db) ?? db, host, port, trustProxy, logLevel, ...tls };
}

function install(options: InstallOptions, command: Command) {
  const service = describeService(options);
  const plan = planService(process.platform, service);
  if (service.command.some((path) => path.split(/[\\/]/).includes('_npx'))) {
    throw new Error("This copy is in npx's cache, which may be cleared. Install Lendonce first.");
  }
  const isForAnother = service.account.name !== userInfo().username;
  if (isForAnother && command.getOptionValueSource('db') === 'default') {
    throw new Error(`Say with --db where the library of ${service.account.name} is.`);
  }
  const settings = { ...lastingOptions(options), logFile: plan.writesLog && plan.log };
  if (options.dryRun) {
    return console.log([plan.file, plan.text, ...plan.start.map((c) => c.join(' '))].join('\n'));
  }
  installService(plan, service, settings);
  console.log(`Lendonce is starting on port ${options.port}, and will start ${plan.starts}.`);
  console.log(`Its output, with a new library's set-up link: ${plan.log}`);
}

function openLog(file: string) {
  const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  if (size > MAX_LOG_BYTES) renameSync(file, `${file}.old`);
  const log = createWriteStream(file, { flags: 'a', mode: 0o600 }).on('error', () => {});
  globalThis.console = new Console(log);
  return log;
}

export function serviceCommand(program: Command) {
  const service = program.command('service').description('start the library with the computer');

  withListenOptions(
    service.command('install').description('install and start; takes the options of serve'),
  )
    .addOption(libraryOption())
    .option('--run-as <account>', 'with sudo: the account that runs it (default: yours)')
    .option('--user', USER_HELP)
    .option('--dry-run', 'show what would be written and run')
    .action(install);

  service
    .command('uninstall')
    .description('stop it and remove the service; the library stays')
    .option('--user', USER_HELP)
    .action((scope: Scope) => {
      const installed = describeService(scope);
      const complaints = uninstallService(planService(process.platform, installed), installed);
      for (const complaint of complaints) console.error(complaint);
      console.log("The service's files are removed. The library and its backups are untouched.");
    });

  service
    .command('run', { hidden: true })
    .argument('<settings>')
    .action((file: string) => {
      const { logFile, ...options } = JSON.parse(readFileSync(file, 'utf8'));
      return serve({ ...options, log: logFile ? openLog(logFile) : undefined });
    });
}
