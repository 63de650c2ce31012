import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';

const read = (...path) => readFileSync(join(...path), 'utf8');

/** Only code counts, since a name such as `fingerprint` is also a word. */
function namesInDocs(home) {
  const pages = readdirSync(home, { recursive: true }).filter((file) =>
    /^(README|docs.[\w-]+)\.md$/.test(file),
  );
  const code = pages.flatMap((page) => read(home, page).match(/```.*?```|`.*?`/gs) ?? []);
  return new Set(code.join(' ').match(/\w+/g));
}

test.each(readdirSync('packages'))(
  '%s exports no value that its docs do not name',
  async (name) => {
    const home = resolve('packages', name);
    const exported = [];
    for (const entry of Object.values(JSON.parse(read(home, 'package.json')).exports)) {
      exported.push(...Object.keys(await import(join(home, entry['lendonce-source']))));
    }
    const documented = namesInDocs(home);
    expect(exported.length).toBeGreaterThan(3);
    expect(exported.filter((one) => !documented.has(one))).toEqual([]);
  },
);
