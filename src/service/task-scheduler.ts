import { join } from 'node:path';
import xml from 'escape-html';
import type { CommandLine, Plan, Service } from './plan.ts';

const schtasks = (verb: string, ...more: string[]): CommandLine => [
  'schtasks',
  verb,
  '/TN',
  'Lendonce',
  ...more,
];

/**
 * Node cannot be a Windows service without a wrapper, so this is a scheduled task. It needs no
 * stored password (S4U), and its repetition starts the server again within a minute of a crash.
 */
export function taskScheduler({ command: [program, ...args], account, folder }: Service): Plan {
  const file = join(folder, 'task.xml');
  return {
    file,
    encoding: 'utf16le',
    text: `\ufeff<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>Lendonce library server</Description></RegistrationInfo>
  <Triggers>
    <BootTrigger/>
    <TimeTrigger>
      <Repetition><Interval>PT1M</Interval></Repetition>
      <StartBoundary>2025-01-01T00:00:00</StartBoundary>
    </TimeTrigger>
  </Triggers>
  <Principals>
    <Principal id="Library">
      <UserId>${xml(account.name)}</UserId>
      <LogonType>S4U</LogonType>
      <RunLevel>LeastPrivilege</RunLevel>
    </Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <Priority>5</Priority>
  </Settings>
  <Actions Context="Library">
    <Exec>
      <Command>${xml(`"${program}"`)}</Command>
      <Arguments>${xml(args.map((arg) => `"${arg}"`).join(' '))}</Arguments>
    </Exec>
  </Actions>
</Task>
`,
    stop: [schtasks('/End'), schtasks('/Delete', '/F')],
    start: [schtasks('/Create', '/XML', file, '/F'), schtasks('/Run')],
    log: join(folder, 'lendonce.log'),
    writesLog: true,
    starts: 'with the computer',
  };
}
