import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { bundle } from './bundle.js';
import './locale-types.js';
import { modifiedAt, root, tool } from './run.js';

const dist = join(root, 'dist');

const filesIn = (folder) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((name) => !/\.(test|d)\.ts$/.test(name))
    .map((name) => join(root, folder, name));

/** Runs `build` unless its last run is newer than everything in these folders. */
async function whenStale(name, folders, build) {
  const stamp = join(dist, `.${name}-built`);
  const inputs = [...folders.flatMap(filesIn), join(root, 'package.json')];
  const builtAt = modifiedAt(stamp);
  if (inputs.every((file) => modifiedAt(file) < builtAt)) return;
  await build();
  writeFileSync(stamp, '');
}

await whenStale('server', ['src', 'shared', 'packages/idempotency/src'], () => {
  const stale = existsSync(dist) ? readdirSync(dist).filter((name) => name.endsWith('.js')) : [];
  for (const name of stale) rmSync(join(dist, name));
  const workers = filesIn('src').filter((file) => file.endsWith('.worker.ts'));
  return bundle(dist, {
    lendonce: join(root, 'src/cli/main.ts'),
    ...Object.fromEntries(workers.map((file) => [basename(file, '.ts'), file])),
  });
});

await whenStale('web', ['web', 'shared', 'locales', 'packages/client/src'], () =>
  tool('vite', 'vite', ['build', 'web', '--logLevel', 'warn']),
);
