import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ensureInstalled, root, tool } from './run.js';

const PROJECTS = [
  'packages/idempotency',
  'packages/client',
  '.',
  'web',
  'examples',
  'bench',
  'torture',
];

ensureInstalled(join(root, 'bench'));
await import('./locale-types.js');
for (const project of PROJECTS) {
  if (existsSync(join(root, project, 'tsconfig.json'))) tool('typescript', 'tsc', ['-p', project]);
}
