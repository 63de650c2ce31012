import type { Db } from './db.ts';

/** One kind of write, from a command to its outcome. Both are plain data. */
export interface Operation<Command, Outcome, Facts = unknown> {
  /** Needs a transaction of its own, which the caller must roll back on a refusal. */
  run(tx: Db, command: Command): Promise<Outcome>;

  /** Lets commands that arrive together share a transaction. A refused one writes nothing. */
  batch?: {
    accepts(command: Command): boolean;
    /** Locks and reads. It may be given more commands than `run` then is. */
    load(tx: Db, commands: Command[]): Promise<Facts>;
    /** One outcome for each command, as if they ran one after another. */
    run(tx: Db, commands: Command[], facts: Facts): Promise<Outcome[]>;
  };
}

/** Some commands failed after their rows were written. The others can run again without them. */
export class Rollback extends Error {
  override name = 'Rollback';
  readonly failures: { command: object; error: Error }[];

  constructor(failures: Rollback['failures']) {
    super('Some commands must be rolled back.');
    this.failures = failures;
  }
}
