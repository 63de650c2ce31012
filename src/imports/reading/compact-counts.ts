const FIRST_SLOTS = 1024;
/** Two halves of a 64-bit hash, and the count. */
const SLOT = 3;

function hashOf(text: string, seed: number, prime: number) {
  let hash = seed;
  for (let i = 0; i < text.length; i++) {
    hash = Math.imul(hash ^ text.charCodeAt(i), prime);
    hash ^= hash >>> 15;
  }
  return Math.imul(hash, prime) ^ (hash >>> 13);
}

/**
 * A count for each of millions of texts, at 12 bytes a slot. With Maps, an import takes about 600
 * bytes a record, or 3 GB for the largest file that is allowed. Texts are told apart by 64 bits of
 * hash: among a million, two coincide in one file out of 30 million.
 */
export class CompactCounts {
  #slots = new Int32Array(FIRST_SLOTS * SLOT);
  #size = 0;

  get(text: string) {
    const at = this.#find(...halves(text));
    return this.#slots[at] === 0 ? undefined : this.#slots[at + 2];
  }

  set(text: string, count: number) {
    if (this.#size * SLOT > this.#slots.length * 0.7) this.#grow();
    this.#put(...halves(text), count);
  }

  #put(high: number, low: number, count: number) {
    const at = this.#find(high, low);
    if (this.#slots[at] === 0) this.#size++;
    this.#slots[at] = high;
    this.#slots[at + 1] = low;
    this.#slots[at + 2] = count;
  }

  #find(high: number, low: number) {
    const slots = this.#slots;
    let at = ((low >>> 0) % (slots.length / SLOT)) * SLOT;
    while (slots[at] !== 0 && (slots[at] !== high || slots[at + 1] !== low))
      at = (at + SLOT) % slots.length;
    return at;
  }

  #grow() {
    const old = this.#slots;
    this.#slots = new Int32Array(old.length * 2);
    this.#size = 0;
    for (let at = 0; at < old.length; at += SLOT) {
      if (old[at]) this.#put(old[at] ?? 0, old[at + 1] ?? 0, old[at + 2] ?? 0);
    }
  }
}

/** The first half is never 0, which marks an empty slot. */
const halves = (text: string): [number, number] => [
  hashOf(text, 0x2545f491, 0x85ebca6b) || 1,
  hashOf(text, 0x1b873593, 0xc2b2ae35),
];
