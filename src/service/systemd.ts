import { posix } from 'node:path';
import type { CommandLine, Plan, Service } from './plan.ts';

const UNIT = 'lendonce.service';

const quoted = (word: string) => `"${word.replace(/["\\]/g, '\\$&').replaceAll('%', '%%')}"`;

export function systemd({ command, account, isSystemWide }: Service): Plan {
  const [program, ...args] = command;
  // Variables are expanded in the arguments, but not in the program's own path.
  const words = [program, ...args.map((arg) => arg.replaceAll('$', '$$$$'))];
  const scope = isSystemWide ? [] : ['--user'];
  const systemctl = (...more: string[]): CommandLine => ['systemctl', ...scope, ...more];
  const ownFolder = process.env.XDG_CONFIG_HOME || posix.join(account.home, '.config');
  // Without lingering, an account's services run only while it is signed in.
  const linger: CommandLine[] = isSystemWide ? [] : [['loginctl', 'enable-linger', account.name]];
  return {
    file: posix.join(isSystemWide ? '/etc/systemd/system' : `${ownFolder}/systemd/user`, UNIT),
    text: `[Unit]
Description=Lendonce library server
${isSystemWide ? 'Wants=network-online.target\nAfter=network-online.target postgresql.service\n' : ''}StartLimitIntervalSec=0

[Service]
ExecStart=${words.map(quoted).join(' ')}
${isSystemWide ? `User=${account.name}\nAmbientCapabilities=CAP_NET_BIND_SERVICE\n` : ''}Restart=always
RestartSec=5
TimeoutStopSec=30
KillMode=mixed
NoNewPrivileges=true

[Install]
WantedBy=${isSystemWide ? 'multi-user' : 'default'}.target
`,
    stop: [systemctl('disable', '--now', UNIT)],
    start: [systemctl('daemon-reload'), systemctl('enable', '--now', UNIT), ...linger],
    log: ['journalctl', ...scope, '-u', 'lendonce'].join(' '),
    writesLog: false,
    starts: 'with the computer',
  };
}
