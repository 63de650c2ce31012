import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { launchd } from './launchd.ts';
import type { CommandLine, Plan, Service } from './plan.ts';
import { systemd } from './systemd.ts';
import { taskScheduler } from './task-scheduler.ts';

const MANAGERS: Partial<Record<NodeJS.Platform, (service: Service) => Plan>> = {
  linux: systemd,
  darwin: launchd,
  win32: taskScheduler,
};

export function planService(platform: NodeJS.Platform, service: Service): Plan {
  const manager = MANAGERS[platform];
  if (!manager) throw new Error('A service can be installed on Linux, macOS and Windows only.');
  if ([...service.command, service.account.name].some((word) => /\p{Cc}/u.test(word))) {
    throw new Error('A path or name holds a control character.');
  }
  return manager(service);
}

/** Apart from the service manager's own file, which every account can read. */
export const settingsFile = (folder: string) => join(folder, 'service.json');

/** Gives what went wrong, if anything did. */
function attempt([program, ...args]: CommandLine): string | undefined {
  const { status, error, stderr } = spawnSync(program, args, { encoding: 'utf8' });
  return status === 0 ? undefined : (error?.message ?? stderr.trim());
}

function run(command: CommandLine) {
  const complaint = attempt(command);
  if (complaint === undefined) return;
  const advice = 'It may need an administrator: sudo, or on Windows "Run as administrator".';
  throw new Error(`"${command.join(' ')}" failed: ${complaint}\n${advice}`);
}

function handOver(path: string, account: string) {
  const complaint = attempt(['chown', '-h', '--', account, path]);
  if (complaint !== undefined) throw new Error(`It cannot run as ${account}: ${complaint}`);
}

/** Installs and starts it, in place of any that was installed before. */
export function installService(plan: Plan, service: Service, settings: object) {
  const { folder, account, isSystemWide } = service;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // Before anything is stopped or replaced, so that a mistyped account leaves the old service running.
  if (isSystemWide) handOver(folder, account.name);
  plan.stop.forEach(attempt);
  // Removed first, so that it is made anew and private: a database's URL holds its password.
  rmSync(settingsFile(folder), { force: true });
  writeFileSync(settingsFile(folder), JSON.stringify(settings, null, 2), {
    mode: 0o600,
    flag: 'wx',
  });
  if (isSystemWide) handOver(settingsFile(folder), account.name);
  mkdirSync(dirname(plan.file), { recursive: true });
  writeFileSync(plan.file, plan.text, { encoding: plan.encoding ?? 'utf8', mode: 0o644 });
  plan.start.forEach(run);
}

/** Gives what the service manager complained of, which a service that never started also causes. */
export function uninstallService(plan: Plan, { folder }: Service) {
  if (!existsSync(plan.file)) {
    const advice = 'If one was installed, uninstall it in the same way: with sudo, or without.';
    throw new Error(`There is no ${plan.file}. ${advice}`);
  }
  const complaints = plan.stop.flatMap((command) => attempt(command) ?? []);
  for (const file of [plan.file, settingsFile(folder)]) rmSync(file, { force: true });
  return complaints;
}
