import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Services } from '../http/services.ts';
import type { Task } from '../jobs/tasks.ts';
import {
  claimMail,
  dropMail,
  EXPIRED,
  finishMail,
  type Mail,
  postponeMail,
  sweepMail,
} from './outbox.ts';
import { findMailServer } from './settings.ts';
import { connectSmtp, explainFailure, type Letter, type Smtp } from './smtp.ts';

const POLL_INTERVAL_MS = 20 * 1000;
const SWEEP_INTERVAL_MS = 6 * 60 * 60 * 1000;

/** Writes a message from the facts as they are now. Undefined where there is nothing to say. */
type Compose = (services: Services, mail: Mail) => Promise<Letter | undefined>;

/** Empties the outbox, at least once a message: it is marked sent only after the server took it. */
export function startCourier(services: Services, compose: Compose): Task {
  const { database, clock, every } = services;

  every('sweep mail', SWEEP_INTERVAL_MS, async (stop) => {
    while (!stop.aborted && (await database.transaction((tx) => sweepMail(tx, clock())))) {
      await nextTurn();
    }
  });

  /** Says whether it is worth going on to the next message. */
  async function deliver(smtp: Smtp, mail: Mail): Promise<boolean> {
    if (mail.expires_at <= clock().toISOString()) {
      const reason = mail.error ?? EXPIRED;
      await database.transaction((tx) => finishMail(tx, mail, clock(), reason));
      return true;
    }
    const letter = await compose(services, mail);
    const failure =
      letter && (await smtp.send(letter, mail.message_id).then(() => undefined, explainFailure));
    await database.transaction<unknown>((tx) => {
      if (!letter) return dropMail(tx, mail);
      if (failure && !failure.isFinal) return postponeMail(tx, mail, clock(), failure.reason);
      return finishMail(tx, mail, clock(), failure?.reason);
    });
    return failure?.isAboutMessage ?? true;
  }

  return every('send mail', POLL_INTERVAL_MS, async (stop) => {
    const server = await findMailServer(database.read);
    if (!server) return;
    let smtp: Smtp | undefined;
    try {
      while (!stop.aborted) {
        const mail = await claimMail(database, clock());
        if (!mail) break;
        smtp ??= await connectSmtp(server);
        if (!(await deliver(smtp, mail))) break;
        await nextTurn();
      }
    } finally {
      smtp?.close();
    }
  });
}
