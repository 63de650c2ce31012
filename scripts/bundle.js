import { build } from 'esbuild';

/**
 * Our workspace packages go into the bundle, so that it installs alone. So do two libraries whose
 * hundreds of small files would add a third to the start-up time, and i18next, which would install
 * TypeScript as its peer. Other packages stay out.
 */
const BUNDLED = /^(@lendonce\/|@sinclair\/typebox|(kysely|i18next)$)/;

const keepLibrariesOut = {
  name: 'keep-libraries-out',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, ({ path, kind }) =>
      kind === 'entry-point' || BUNDLED.test(path) ? null : { path, external: true },
    );
  },
};

export const bundle = (outdir, entryPoints, plugins = []) =>
  build({
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    conditions: ['lendonce-source'],
    plugins: [...plugins, keepLibrariesOut],
    logLevel: 'warning',
  });
