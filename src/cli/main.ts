#!/usr/bin/env node

import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { explain } from '../errors/explain.ts';
import { backupCommand } from './backup.ts';
import { checkCommand } from './check.ts';
import { clockCommand } from './clock.ts';
import { demoCommand } from './demo.ts';
import { exportCommand } from './export.ts';
import { importCommand } from './import.ts';
import { restoreCommand } from './restore.ts';
import { serveCommand } from './serve.ts';
import { serviceCommand } from './service.ts';
import { tokenCommand } from './token.ts';
import { userCommand } from './user.ts';

const program = new Command('lendonce').description(manifest.description).version(manifest.version);
// In the order of the help.
serveCommand(program);
demoCommand(program);
userCommand(program);
tokenCommand(program);
importCommand(program);
exportCommand(program);
backupCommand(program);
restoreCommand(program);
checkCommand(program);
clockCommand(program);
serviceCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`lendonce: ${explain(error)}`);
  process.exitCode = 1;
}
