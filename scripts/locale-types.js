import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root } from './run.js';

// TypeScript forgets the strings of imported JSON, and i18next reads a message's parameters from
// its string. So the English is copied into a declaration, where each string is its own type.
const english = join(root, 'locales', 'en');
const namespaces = readdirSync(english, { recursive: true })
  .filter((file) => file.endsWith('.json'))
  .map((file) => `'${basename(file, '.json')}': ${readFileSync(join(english, file), 'utf8')}`);

writeFileSync(
  join(root, 'shared', 'messages.d.ts'),
  `// Written by scripts/locale-types.js from locales/en.
export interface Messages {
${namespaces.join('')}}

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: Messages;
    strictKeyChecks: true;
  }
}
`,
);
