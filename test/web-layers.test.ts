import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

/** From the top. A file imports from its own layer and from those below. */
const LAYERS = ['main.tsx', 'shell', 'screens', 'components', 'ui', 'i18n', 'api'];

function isAllowed(file, target) {
  const [layer, screen] = file.split('/');
  const [targetLayer, targetScreen] = target.split('/');
  if (targetLayer === '..') return target.startsWith('../../shared/');
  if (layer === 'screens' && targetLayer === 'screens') return screen === targetScreen;
  return LAYERS.indexOf(targetLayer) >= LAYERS.indexOf(layer);
}

const imports = readdirSync('web/src', { recursive: true })
  .filter((file) => /(?<!\.test)\.tsx?$/.test(file))
  .map((file) => file.replaceAll('\\', '/'))
  .flatMap((file) =>
    [...readFileSync(`web/src/${file}`, 'utf8').matchAll(/(?:from |import[ (])'(\.[^']+)'/g)].map(
      ([, path]) => [file, posix.join(posix.dirname(file), path)],
    ),
  );

test('everything in web/src belongs to a layer', () => {
  expect(readdirSync('web/src').sort()).toEqual(LAYERS.toSorted());
});

test('no file of the web app imports a higher layer, another screen or the server', () => {
  expect(imports).toContainEqual(['main.tsx', 'shell/app.tsx']);
  expect(imports.filter(([file, target]) => !isAllowed(file, target))).toEqual([]);
});

test.for([
  ['screens/books/titles-page.tsx', 'screens/labels/printouts.ts'],
  ['screens/kiosk/kiosk.tsx', 'shell/frame.tsx'],
  ['ui/form.tsx', 'components/books/cover.tsx'],
  ['api/reads.ts', 'ui/toasts.tsx'],
  ['api/session.ts', '../../src/members/member.ts'],
])('%s may not import %s', ([file, target]) => {
  expect(isAllowed(file, target)).toBe(false);
});
