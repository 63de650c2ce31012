import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { SaxesParser } from 'saxes';
import { describe, expect, onTestFinished, test } from 'vitest';
import { builtFile } from '../../src/installation/files.ts';
import { installService, planService } from '../../src/service/install.ts';
import { lendonce } from '../support/command-line.ts';
import { scratchFolder } from '../support/databases.ts';
import { freePort } from '../support/programs.ts';

const AWKWARD = `/opt/R&D <1>/100% $HOME/도서관.js`;

const plan = (platform, more = {}) =>
  planService(platform, {
    command: ['/usr/bin/node', AWKWARD, 'service'],
    account: { name: 'librarian', uid: 501, home: '/home/librarian' },
    isSystemWide: true,
    folder: '/etc/lendonce',
    ...more,
  });

/** The text of each element, which only a well-formed file gives. */
function textsIn(xml) {
  const [parser, texts] = [new SaxesParser(), []];
  parser.on('text', (text) => text.trim() && texts.push(text));
  parser.write(xml).close();
  return texts;
}

test('each service manager gets the command and the account as they are', () => {
  const unit = plan('linux').text.split('\n');
  expect(unit).toContain(
    'ExecStart="/usr/bin/node" "/opt/R&D <1>/100%% $$HOME/도서관.js" "service"',
  );
  expect(unit).toEqual(expect.arrayContaining(['User=librarian', 'WantedBy=multi-user.target']));
  expect(textsIn(plan('darwin').text)).toEqual(expect.arrayContaining([AWKWARD, 'librarian']));
  const task = textsIn(plan('win32').text);
  expect(task).toEqual(expect.arrayContaining([`"${AWKWARD}" "service"`, 'librarian', 'PT0S']));
  expect(() => plan('linux', { command: ['node\nUser=root'] })).toThrow('control character');
});

test("without sudo, macOS gets an agent in the account's own session", () => {
  const { file, start } = plan('darwin', { isSystemWide: false });
  expect(file).toBe('/home/librarian/Library/LaunchAgents/lendonce.plist');
  expect(start).toEqual([['launchctl', 'bootstrap', 'gui/501', file]]);
});

test.skipIf(process.platform === 'win32')('a mistyped account stops and replaces nothing', () => {
  const folder = scratchFolder();
  const account = { name: 'no such account', uid: 501, home: folder };
  const service = { command: ['node'], account, isSystemWide: true, folder };
  const steps = {
    file: join(folder, 'unit'),
    text: '',
    stop: [['touch', join(folder, 'stopped')]],
    start: [],
  };
  expect(() => installService(steps, service, {})).toThrow('cannot run as no such account');
  expect(readdirSync(folder)).toEqual([]);
});

/** A folder that holds all that the command writes, and the only programs that it can find. */
function standIns(systemctlDoes = '') {
  const folder = scratchFolder();
  for (const name of ['systemctl', 'loginctl']) {
    const script = `#!/bin/sh\necho ${name} "$@" >> "${folder}/calls"\n${systemctlDoes}`;
    writeFileSync(join(folder, name), script, { mode: 0o755 });
  }
  const env = { PATH: folder, XDG_CONFIG_HOME: folder };
  return {
    folder,
    unit: join(folder, 'systemd', 'user', 'lendonce.service'),
    settings: join(folder, 'lendonce', 'service.json'),
    service: (...args) => lendonce(['service', ...args, '--user'], { env }),
    calls: () => readFileSync(join(folder, 'calls'), 'utf8'),
  };
}

function start(program, args) {
  const child = spawn(program, args, { cwd: scratchFolder() });
  onTestFinished(() => child.kill('SIGKILL') && once(child, 'close'));
  return child;
}

describe.skipIf(process.platform !== 'linux')('with systemd', () => {
  test("the installed unit's command serves the library, and uninstalling keeps its data", async () => {
    const { folder, unit, service, calls } = standIns();
    const [db, port] = [join(folder, 'my library.db'), await freePort()];
    const installed = await service('install', '--db', relative('.', db), '--port', `${port}`);
    expect(installed).toMatchObject({ code: 0, stderr: '' });
    expect(calls()).toMatch(
      /daemon-reload\n.*enable --now lendonce.service\nloginctl enable-linger/,
    );

    const words = /^ExecStart=(.*)/m.exec(readFileSync(unit, 'utf8'))[1];
    const [program, ...args] = JSON.parse(`[${words.replaceAll('" "', '","')}]`);
    const [output] = await once(start(program, args).stdout, 'data');
    expect(String(output)).toContain(`ready at http://127.0.0.1:${port}\nData: ${db}\n`);

    expect((await service('uninstall')).code).toBe(0);
    expect(calls()).toMatch(/disable --now lendonce.service\n$/);
    expect([existsSync(unit), existsSync(db)]).toEqual([false, true]);
  });

  test("a database's password is only in a private file", async () => {
    const { unit, settings, service } = standIns();
    const options = ['--db', 'postgres://library:secret@127.0.0.1/library'];
    const shown = await service('install', ...options, '--dry-run');
    expect([shown.stdout, existsSync(unit)]).toEqual([expect.stringContaining('ExecStart'), false]);
    const { stdout } = await service('install', ...options);
    expect(shown.stdout + stdout + readFileSync(unit, 'utf8')).not.toContain('secret');
    expect(readFileSync(settings, 'utf8')).toContain('secret');
    expect(statSync(settings).mode & 0o077).toBe(0);
  });

  test("the service manager's refusal is passed on, and is no success", async () => {
    const { code, stderr } = await standIns('echo No bus >&2; exit 1').service('install');
    expect([code, stderr]).toEqual([1, expect.stringContaining('daemon-reload" failed: No bus')]);
  });
});

test('where there is no journal, the output goes to a file', async () => {
  const folder = scratchFolder();
  const [settings, logFile] = [join(folder, 'service.json'), join(folder, 'lendonce.log')];
  const options = { db: join(folder, 'library.db'), host: '127.0.0.1', port: 0, logFile };
  writeFileSync(settings, JSON.stringify(options));
  start(process.execPath, [builtFile('lendonce.js'), 'service', 'run', settings]);
  const log = () => readFileSync(logFile, 'utf8');
  await expect.poll(log).toContain('Set up the library here');
});
