/** A scanner sends a key every few milliseconds. Nobody types a whole word this fast. */
const SCANNER_KEY_MS = 40;
const PAUSE_MS = 300;

/** Characters that came without a pause. */
export interface Burst {
  text: string;
  startedAt: number;
  lastAt: number;
}

export function addKey(burst: Burst | undefined, key: string, at: number): Burst | undefined {
  if (key.length !== 1) return burst;
  if (!burst || at - burst.lastAt > PAUSE_MS) return { text: key, startedAt: at, lastAt: at };
  return { ...burst, text: burst.text + key, lastAt: at };
}

/** Whether a burst that Enter or Tab ended came from a scanner. */
export const isScanned = (burst: Burst | undefined, endedAt: number): burst is Burst =>
  burst !== undefined &&
  burst.text.length > 1 &&
  endedAt - burst.startedAt < burst.text.length * SCANNER_KEY_MS;
