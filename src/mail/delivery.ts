import type { Services } from '../http/services.ts';
import { repeatWhile } from '../jobs/chunks.ts';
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
import { connectSmtp, explainFailure, type Message, type Smtp } from './smtp.ts';

const POLL_INTERVAL_MS = 20 * 1000;
const SWEEP_INTERVAL_MS = 6 * 60 * 60 * 1000;

/** Writes a message from the facts as they are now. Undefined where there is nothing to say. */
type Compose = (services: Services, mail: Mail) => Promise<Message | undefined>;

/** Sends each message at least once: it is marked as sent only after the mail server took it. */
export function startDelivery(services: Services, compose: Compose): Task {
  const { database, clock, every } = services;

  every('sweep mail', SWEEP_INTERVAL_MS, (stop) =>
    repeatWhile(() => database.transaction((tx) => sweepMail(tx, clock())), stop),
  );

  /** Says whether it is worth going on to the next message. */
  async function deliver(smtp: Smtp, mail: Mail): Promise<boolean> {
    if (mail.expires_at <= clock().toISOString()) {
      const reason = mail.error ?? EXPIRED;
      await database.transaction((tx) => finishMail(tx, mail, clock(), reason));
      return true;
    }
    const message = await compose(services, mail);
    const failure =
      message && (await smtp.send(message, mail.message_id).then(() => undefined, explainFailure));
    await database.transaction<unknown>((tx) => {
      if (!message) return dropMail(tx, mail);
      if (failure && !failure.isFinal) return postponeMail(tx, mail, clock(), failure.reason);
      return finishMail(tx, mail, clock(), failure?.reason);
    });
    return failure?.isAboutMessage ?? true;
  }

  return every('send mail', POLL_INTERVAL_MS, async (stop) => {
    const server = await findMailServer(database.read);
    if (!server) return;
    let smtp: Smtp | undefined;
    const sendNext = async () => {
      const mail = await claimMail(database, clock());
      if (!mail) return false;
      smtp ??= await connectSmtp(server);
      return deliver(smtp, mail);
    };
    await repeatWhile(sendNext, stop).finally(() => smtp?.close());
  });
}
