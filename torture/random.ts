import { hash } from 'node:crypto';
import { chanceFrom } from '../src/demo/chance.ts';

export type Random = ReturnType<typeof seededRandom>;

/** The generator takes a seed from 1 to this. */
const MAX_SEED = 2 ** 31 - 2;

/** Each user takes a stream of its own, so timing changes no choice. */
export function seededRandom(seed: number, stream: number) {
  const mixed = hash('sha256', `${seed} ${stream}`, 'buffer').readUInt32BE();
  const { fraction, between, pick } = chanceFrom((mixed % MAX_SEED) + 1);
  return {
    below: (limit: number) => between(0, limit - 1),
    chance: (probability: number) => fraction() < probability,
    pick,
  };
}
