import { sweepExpired } from '../auth/sweep.ts';
import type { Api } from '../http/api.ts';

const SWEEP_INTERVAL_MS = 10 * 60 * 1000;

export function housekeeping({ services: { every, idempotency, database, clock } }: Api) {
  every('sweep keys', SWEEP_INTERVAL_MS, () => idempotency.sweep());
  every('sweep sessions', SWEEP_INTERVAL_MS, () => sweepExpired(database, clock()));
}
