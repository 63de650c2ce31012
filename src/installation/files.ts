import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const root = () => dirname(createRequire(import.meta.url).resolve('#package.json'));

/** A file of the build, such as the web app or a worker, found alike from source and bundle. */
export const builtFile = (name: string) => join(root(), 'dist', name);

export const localesFolder = () => join(root(), 'locales');
