import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

/** The type checker knows these, but one of the oldest browsers in docs/web-app.md does not. */
const TOO_NEW = [
  /\.(checkVisibility|showPopover|hidePopover|togglePopover|startViewTransition|setHTMLUnsafe)\(/,
  /\b(AbortSignal\.any|URL\.(canParse|parse)|Response\.json|requestIdleCallback)\(/,
  /\b((Object|Map)\.groupBy|Promise\.(withResolvers|try)|Array\.fromAsync)\(/,
  /\bIntl\.(Segmenter|DurationFormat)\b/,
  /[pP]arams\.size\b/,
];

test.each(['web/src', 'shared', 'packages/client/src'])(
  '%s runs in the oldest browsers',
  (name) => {
    const folder = join(import.meta.dirname, '..', name);
    const files = readdirSync(folder, { recursive: true }).filter((file) =>
      /(?<!\.test)\.tsx?$/.test(file),
    );
    expect(files.length).toBeGreaterThan(0);
    const uses = files.flatMap((file) => {
      const source = readFileSync(join(folder, file), 'utf8');
      return TOO_NEW.flatMap((feature) => source.match(feature)?.[0] ?? []).map(
        (use) => `${file}: ${use}`,
      );
    });
    expect(uses).toEqual([]);
  },
);
