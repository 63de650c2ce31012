import { setFlagsFromString } from 'node:v8';

/** By default the heap grows to four times what is in use before its garbage is collected. */
export const keepHeapSmall = () => setFlagsFromString('--heap-growing-percent=40');
