import type { Services } from '../http/services.ts';
import { repeatWhile } from '../jobs/chunks.ts';
import type { Task } from '../jobs/tasks.ts';
import { sweepMail } from './outbox.ts';
import { type Compose, sendRound } from './round.ts';
import { findMailServer } from './settings.ts';

const POLL_INTERVAL_MS = 20 * 1000;
const SWEEP_INTERVAL_MS = 6 * 60 * 60 * 1000;

/** Sends each message at least once: it is marked as sent only after the mail server took it. */
export function startDelivery(services: Services, compose: Compose): Task {
  const { database, clock, every } = services;

  every('sweep mail', SWEEP_INTERVAL_MS, (stop) =>
    repeatWhile(() => database.transaction((tx) => sweepMail(tx, clock())), stop),
  );

  return every('send mail', POLL_INTERVAL_MS, async (stop) => {
    const server = await findMailServer(database.read);
    if (server) await sendRound(services, server, compose, stop);
  });
}
