import type { ApiHandler } from '@lendonce/client';
import type { Operation } from './history.ts';
import { type Library, MAX_LOANS } from './library.ts';
import type { Random } from './random.ts';
import { type Request, Write } from './write.ts';

const REQUESTS = {
  borrow: (bookId) => ['POST', '/loans', { bookId }],
  return: (id) => ['POST', `/loans/${id}/return`],
  renew: (id) => ['POST', `/loans/${id}/renew`],
  hold: (titleId) => ['POST', '/holds', { titleId }],
  cancel: (id) => ['DELETE', `/holds/${id}`],
  'undo own return': (id) => ['POST', `/loans/${id}/undo-return`],
  'undo cancel': (id) => ['POST', `/holds/${id}/undo-cancel`],
} satisfies Record<string, (id: number) => Request>;

type Choice = { kind: keyof typeof REQUESTS; target: number };

/** One member, who borrows for themselves. */
export class Reader {
  readonly #api: ApiHandler;
  readonly #memberId: number;
  readonly #loans = new Set<number>();
  readonly #holds = new Set<number>();
  /** The title of each hold, cancelled or not. */
  readonly #titles = new Map<number, number>();
  /** Undoes the latest return or cancellation, which other writes may have followed. */
  #undo: Choice | undefined;
  readonly #library: Library;
  readonly #random: Random;
  /** Writes whose outcome is still unknown. Other writes go on before they are tried again. */
  readonly #unknown: Write[] = [];

  constructor(api: ApiHandler, memberId: number, library: Library, random: Random) {
    this.#api = api;
    this.#memberId = memberId;
    this.#library = library;
    this.#random = random;
  }

  get hasUnknowns() {
    return this.#unknown.length > 0;
  }

  /** Makes a new write or, as from two devices, two that race each other. */
  act(history: Operation[]) {
    const first = this.#write(history);
    return this.#random.chance(0.02) ? Promise.all([first, this.#write(history)]) : first;
  }

  #write(history: Operation[]) {
    const { kind, target } = this.#choose();
    const intent = { kind, target, memberId: this.#memberId };
    return this.#settle(new Write(this.#api, history, intent, REQUESTS[kind](target)));
  }

  async retryOldestUnknown() {
    const oldest = this.#unknown.shift();
    if (oldest) await this.#settle(oldest);
  }

  #choose(): Choice {
    const { chance, pick } = this.#random;
    const [loans, holds] = [this.#loans, this.#holds];
    const { books, popular } = this.#library;
    if (this.#undo && chance(this.#undo.kind === 'undo cancel' ? 0.3 : 0.03)) {
      const undo = this.#undo;
      this.#undo = undefined;
      return undo;
    }
    if (holds.size > 0 && chance(0.5)) {
      const id = pick([...holds]);
      const titleId = this.#titles.get(id);
      const copies = [...popular, ...books].filter((book) => book.titleId === titleId);
      if (copies.length === 0 || chance(0.5)) return { kind: 'cancel', target: id };
      return { kind: 'borrow', target: pick(copies).id };
    }
    if (chance(0.02)) return { kind: 'hold', target: pick(chance(0.5) ? popular : books).titleId };
    if (!chance(loans.size / (MAX_LOANS + 1))) {
      return { kind: 'borrow', target: pick(chance(0.2) ? popular : books).id };
    }
    return { kind: chance(0.04) ? 'renew' : 'return', target: pick([...loans]) };
  }

  async #settle(write: Write) {
    if (await write.send()) this.#learn(write.operation);
    else this.#unknown.push(write);
  }

  #learn({ kind, target, outcome, createdId }: Operation) {
    const [loans, holds] = [this.#loans, this.#holds];
    if (kind === 'return') loans.delete(target);
    if (kind === 'cancel') holds.delete(target);
    if (outcome !== 'confirmed') return;
    if (kind === 'borrow') loans.add(createdId);
    if (kind === 'hold') {
      holds.add(createdId);
      this.#titles.set(createdId, target);
    }
    if (kind === 'return') this.#undo = { kind: 'undo own return', target };
    if (kind === 'cancel') this.#undo = { kind: 'undo cancel', target };
    if (kind === 'undo own return') loans.add(target);
    if (kind === 'undo cancel') holds.add(target);
  }
}
