import assert from 'node:assert';
import {
  CommandsFailed,
  type Idempotency,
  type Operation as Keyed,
  type WriteResponse,
} from '@lendonce/idempotency';
import type { Db } from '../db/db.ts';
import { type Operation, Rollback } from '../db/operation.ts';
import { Problem } from '../errors/problem.ts';
import { refusalResponse } from './responses.ts';

/** A command, and how the route that it came from answers. */
export interface Submission<Command, Outcome> {
  command: Command;
  respond(tx: Db, outcome: Outcome): Promise<WriteResponse>;
}

const toReason = (error: Error) =>
  error instanceof Problem ? refusalResponse(error.refusal) : error;

function createHandler<Command extends object, Outcome>(
  idempotency: Idempotency<Db>,
  { run, batch }: Operation<Command, Outcome>,
): Keyed<Submission<Command, Outcome>> {
  type Submitted = Submission<Command, Outcome>;

  const alone = idempotency.handler<Submitted>(async (tx, { command, respond }) => {
    try {
      return await respond(tx, await run(tx, command));
    } catch (thrown) {
      const error = thrown instanceof Rollback ? thrown.failures[0]?.error : thrown;
      if (error instanceof Problem) return refusalResponse(error.refusal);
      throw error;
    }
  });
  if (!batch) return alone;

  const commandsOf = (submissions: Submitted[]) => submissions.map(({ command }) => command);
  const together = idempotency.batchHandler(
    async (tx, submissions: Submitted[], facts: unknown) => {
      const commands = commandsOf(submissions);
      const outcomes = await batch.run(tx, commands, facts).catch((thrown) => {
        if (!(thrown instanceof Rollback)) throw thrown;
        const sent: object[] = commands;
        throw new CommandsFailed(
          thrown.failures.map(({ command, error }) => [sent.indexOf(command), toReason(error)]),
        );
      });
      return Promise.all(
        submissions.map(({ respond }, index) => {
          const outcome = outcomes[index];
          assert(outcome, 'Every command has an outcome.');
          return respond(tx, outcome);
        }),
      );
    },
    (tx, submissions) => batch.load(tx, commandsOf(submissions)),
  );
  return (submission, identity) =>
    (batch.accepts(submission.command) ? together : alone)(submission, identity);
}

const handlers = new WeakMap<object, unknown>();

/** Runs an operation's commands once for each key. Routes that share an operation share its batches. */
export function underKeys<Command extends object, Outcome>(
  idempotency: Idempotency<Db>,
  operation: Operation<Command, Outcome>,
) {
  if (!handlers.has(operation)) handlers.set(operation, createHandler(idempotency, operation));
  return handlers.get(operation) as Keyed<Submission<Command, Outcome>>;
}
