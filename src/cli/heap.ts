import { setFlagsFromString } from 'node:v8';

/** By default the heap grows to four times what is in use before its garbage is collected. */
export const keepHeapSmall = () => setFlagsFromString('--heap-growing-percent=40');

/** V8 misjudges some of `pg`'s objects as long-lived, and they then keep whole batches in memory. */
export const keepObjectsYoung = () => setFlagsFromString('--no-allocation-site-pretenuring');
