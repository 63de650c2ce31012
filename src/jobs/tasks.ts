type Work = (stop: AbortSignal) => Promise<unknown>;
type Log = { error(details: object, message: string): void };
/** Says whether a task may have its turn. */
type Gate = (name: string) => Promise<boolean>;

export interface Task {
  /** Runs it again as soon as it is free, without waiting out the interval. */
  wake(): void;
}

/** Background work. No task overlaps itself, and a failure is logged and waits for the next turn. */
export class Tasks {
  readonly #tasks = new Map<string, () => Promise<void>>();
  readonly #timers: NodeJS.Timeout[] = [];
  readonly #running = new Set<Promise<void>>();
  readonly #stop = new AbortController();
  /** Those that the gate turned away at their last turn. */
  readonly #waiting = new Set<string>();
  readonly #log: Log;
  readonly #gate: Gate;

  constructor(log: Log, gate: Gate = async () => true) {
    this.#log = log;
    this.#gate = gate;
  }

  async #takeTurn(name: string, work: Work) {
    this.#waiting.delete(name);
    if (await this.#gate(name)) await work(this.#stop.signal);
    else this.#waiting.add(name);
  }

  /** Gives another turn to the tasks that the gate turned away. */
  wakeWaiting(): void {
    for (const name of this.#waiting) void this.#tasks.get(name)?.();
  }

  /** Runs `work` each time that the interval has passed, until `stop`. */
  every(name: string, intervalMs: number, work: Work): Task {
    let running: Promise<void> | undefined;
    let isDue = false;
    const loop = async () => {
      // Lets whoever woke it finish first, which may be a transaction about to commit.
      await new Promise(setImmediate);
      while (isDue && !this.#stop.signal.aborted) {
        isDue = false;
        await this.#takeTurn(name, work).catch((err) => this.#log.error({ err }, `${name} failed`));
      }
      this.#running.delete(running as Promise<void>);
      running = undefined;
    };
    const wake = () => {
      isDue = true;
      running ??= loop();
      this.#running.add(running);
      return running;
    };
    this.#tasks.set(name, wake);
    this.#timers.push(setInterval(wake, intervalMs).unref());
    return { wake };
  }

  /** Runs one task, or all, without waiting out the interval. Resolves when they are done. */
  async run(name?: string): Promise<void> {
    const chosen = [...this.#tasks].filter(([own]) => name === undefined || own === name);
    if (chosen.length === 0) throw new Error(`There is no task named ${name}.`);
    await Promise.all(chosen.map(([, wake]) => wake()));
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    for (const timer of this.#timers) clearInterval(timer);
    await Promise.all(this.#running);
  }
}
