import { type Load, type Measured, runLoad } from '../support/load.ts';
import { BOOKS, type Contender, MEMBERS } from './contenders.ts';

/** Coprime with the numbers of books and members, so that steps visit each once, out of order. */
const STRIDE = 7919;

/** Hands out a contender's books and members, and checks its rows against its answers. */
export class Stock {
  readonly contender: Contender;
  #books = 0;
  #members = 0;

  constructor(contender: Contender) {
    this.contender = contender;
  }

  freeBook(): number {
    if (this.#books === BOOKS) throw new Error('The benchmark has run out of books.');
    return ((this.#books++ * STRIDE) % BOOKS) + 1;
  }

  anyMember(): number {
    return ((this.#members++ * STRIDE) % MEMBERS) + 1;
  }

  /** `newLoans` says how many more loans must be open afterwards. */
  async measure(load: Omit<Load, 'url'>, newLoans: (measured: Measured) => number) {
    const before = await this.contender.countOpenLoans();
    const measured = await runLoad({ ...load, url: this.contender.url });
    const added = (await this.contender.countOpenLoans()) - before;
    if (added !== newLoans(measured)) {
      const answers = JSON.stringify(measured.statuses);
      throw new Error(`${added} loans were stored for the answers ${answers}.`);
    }
    return measured;
  }
}
