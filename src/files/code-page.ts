import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

interface Detector {
  memory: { buffer: ArrayBuffer };
  __wbindgen_malloc(length: number): number;
  detect(answerAt: number, bytesAt: number, length: number): void;
}

declare const WebAssembly: {
  instantiate(code: Buffer, imports: object): Promise<{ instance: { exports: Detector } }>;
};

const IMPORTS = {
  './chardetng_wasm_bg.js': {
    __wbindgen_throw() {
      throw new Error('The encoding detector failed.');
    },
  },
};

/**
 * Asks Firefox's detector, which unlike the others is right about a list of two lines. Its own
 * loader needs a flag on Node 20, so the module is called directly.
 */
export async function guessCodePage(sample: Buffer) {
  const require = createRequire(import.meta.url);
  const path = require.resolve('chardetng-wasm/dist/chardetng_wasm_bg.wasm');
  const { exports } = (await WebAssembly.instantiate(await readFile(path), IMPORTS)).instance;
  const answerAt = exports.__wbindgen_malloc(8);
  const bytesAt = exports.__wbindgen_malloc(sample.length);
  sample.copy(Buffer.from(exports.memory.buffer), bytesAt);
  exports.detect(answerAt, bytesAt, sample.length);
  const memory = Buffer.from(exports.memory.buffer);
  const start = memory.readUInt32LE(answerAt);
  const name = memory.toString('latin1', start, start + memory.readUInt32LE(answerAt + 4));
  // On the web, "EUC-KR" names its superset.
  return name.toLowerCase().replace('euc-kr', 'cp949');
}
