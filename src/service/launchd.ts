import { posix } from 'node:path';
import xml from 'escape-html';
import type { Plan, Service } from './plan.ts';

const LABEL = 'lendonce';

export function launchd({ command, account, isSystemWide, folder }: Service): Plan {
  const place = isSystemWide ? '/Library/LaunchDaemons' : `${account.home}/Library/LaunchAgents`;
  const file = posix.join(place, `${LABEL}.plist`);
  const domain = isSystemWide ? 'system' : `gui/${account.uid}`;
  const user = isSystemWide ? `\n  <key>UserName</key><string>${xml(account.name)}</string>` : '';
  return {
    file,
    text: `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key><string>${LABEL}</string>${user}
  <key>ProgramArguments</key>
  <array>
${command.map((word) => `    <string>${xml(word)}</string>`).join('\n')}
  </array>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><true/>
  <key>ExitTimeOut</key><integer>30</integer>
  <key>ProcessType</key><string>Interactive</string>
</dict>
</plist>
`,
    stop: [['launchctl', 'bootout', `${domain}/${LABEL}`]],
    start: [['launchctl', 'bootstrap', domain, file]],
    log: posix.join(folder, 'lendonce.log'),
    writesLog: true,
    starts: isSystemWide ? 'with the computer' : 'when you sign in (install with sudo for sooner)',
  };
}
