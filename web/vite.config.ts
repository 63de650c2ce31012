import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { defaultClientConditions, defineConfig } from 'vite';
import { languageBundles } from './language-bundles.ts';
import { precompress } from './precompress.ts';

// A test runner sets its own, which would put React's development build in dist.
process.env.NODE_ENV = 'production';

export default defineConfig({
  base: '/app/',
  plugins: [react(), languageBundles(join(import.meta.dirname, '../locales')), precompress()],
  resolve: { conditions: ['lendonce-source', ...defaultClientConditions] },
  build: {
    // The oldest browsers that docs/web-app.md names.
    target: ['chrome111', 'edge111', 'firefox121', 'safari16.4', 'ios16.4'],
    outDir: '../dist/web',
    emptyOutDir: true,
    reportCompressedSize: false,
    // A browser that cannot preload scripts still loads them, a little later.
    modulePreload: { polyfill: false },
    // The page's policy allows no inline fonts or scripts.
    assetsInlineLimit: 0,
  },
});
