import type { Db } from '../db/db.ts';
import type { Services } from '../http/services.ts';
import { repeatWhile } from '../jobs/chunks.ts';
import { explainFailure, type Failure } from './failure.ts';
import {
  claimMail,
  dropMail,
  EXPIRED,
  finishMail,
  hasExpired,
  isLink,
  type Mail,
  postponeMail,
} from './outbox.ts';
import { endPause, pauseMail, readPause } from './pause.ts';
import type { MailServer } from './settings.ts';
import { connectSmtp, type Message, type Smtp } from './smtp.ts';

/** One refusal may be the message's own fault, whatever it says. So many in a row are not. */
const MAX_REFUSALS_IN_A_ROW = 3;

interface Composed extends Message {
  /** Runs in the transaction that marks the message as sent. */
  onSent?(tx: Db): Promise<unknown>;
}

/** Writes a message from the facts as they are now. Undefined where there is nothing to say. */
export type Compose = (services: Services, mail: Mail) => Promise<Composed | undefined>;

interface Refused {
  mail: Mail;
  failure: Failure;
}

/** For a refusal of the message itself. */
function failOrPostpone(tx: Db, { mail, failure }: Refused, now: Date) {
  const isOver = failure.isPermanent || (mail.attempts > 1 && hasExpired(mail, now));
  return isOver ? finishMail(tx, mail, now, failure.reason) : postponeMail(tx, mail, now, failure);
}

/** Sends what is due over one connection, and pauses the queue if the server will take nothing. */
export async function sendRound(
  services: Services,
  server: MailServer,
  compose: Compose,
  stop: AbortSignal,
) {
  const { database, clock } = services;
  let smtp: Smtp | undefined;
  /** The refusals since the last message that was taken, other than those of a recipient. */
  const suspects: Refused[] = [];

  async function recordSent(tx: Db, mail: Mail, message: Composed) {
    await message.onSent?.(tx);
    await finishMail(tx, mail, clock());
    await endPause(tx);
    // The account works, so those were about their messages.
    for (const refused of suspects) {
      if (refused.failure.about === 'unclear') await failOrPostpone(tx, refused, clock());
    }
  }

  async function deliver(mail: Mail) {
    if (isLink(mail) && hasExpired(mail, clock())) {
      return database.transaction((tx) => finishMail(tx, mail, clock(), mail.error ?? EXPIRED));
    }
    const message = await compose(services, mail);
    if (!message) return database.transaction((tx) => dropMail(tx, mail));
    smtp ??= await connectSmtp(server);
    const failure = await smtp.send(message, mail.message_id).then(() => undefined, explainFailure);
    if (!failure) {
      await database.transaction((tx) => recordSent(tx, mail, message));
      suspects.length = 0;
    } else if (failure.about === 'message') {
      await database.transaction((tx) => failOrPostpone(tx, { mail, failure }, clock()));
    } else {
      await database.transaction((tx) => postponeMail(tx, mail, clock(), failure));
      suspects.push({ mail, failure });
    }
  }

  const isHopeless = () =>
    suspects.length >= MAX_REFUSALS_IN_A_ROW || suspects.at(-1)?.failure.about === 'connection';

  async function sendNext() {
    // Someone is waiting for a link, so each gets one try even during a pause.
    const onlyNewLinks = (await readPause(database.read, clock()))?.isHolding ?? false;
    const mail = await claimMail(database, clock(), { onlyNewLinks });
    if (!mail) return false;
    await deliver(mail);
    return !isHopeless();
  }

  async function settleSuspects(tx: Db, last: Refused) {
    const blamed = suspects.findLast(({ failure }) => failure.about !== 'unclear');
    if (blamed || isHopeless() || (await readPause(tx, clock()))) {
      return pauseMail(tx, (blamed ?? last).failure, clock());
    }
    for (const { mail, failure } of suspects) {
      await failOrPostpone(tx, { mail, failure: { ...failure, isPermanent: false } }, clock());
    }
  }

  await repeatWhile(sendNext, stop).finally(() => smtp?.close());
  const last = suspects.at(-1);
  if (last) await database.transaction((tx) => settleSuspects(tx, last));
}
