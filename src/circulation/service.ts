import type { Operation } from '../db/operation.ts';
import type {
  LendCommand,
  LendResult,
  RenewCommand,
  RenewResult,
  ReturnCommand,
  ReturnResult,
} from './commands.ts';
import { lendBatch, loadLendFacts } from './loans/lend.ts';
import { isPlainLend, lendAlone } from './loans/lend-alone.ts';
import type { LendFacts } from './loans/lend-rules.ts';
import { renew } from './loans/renew.ts';
import { loadReturnFacts, returnAlone, returnBatch } from './loans/return.ts';
import type { ReturnFacts } from './loans/return-rules.ts';
import type { AfterHistory } from './store/after-history.ts';

/** Each of the three locks, loads facts, decides, and hands its events to the loan store. */
export interface Circulation {
  lend: Operation<LendCommand, LendResult, LendFacts>;
  return: Operation<ReturnCommand, ReturnResult, ReturnFacts>;
  renew: Operation<RenewCommand, RenewResult>;
}

export const createCirculation = (observer?: AfterHistory): Circulation => ({
  lend: {
    run: (tx, command) => lendAlone(tx, command, observer),
    batch: {
      accepts: isPlainLend,
      load: loadLendFacts,
      run: (tx, commands, facts) => lendBatch(tx, commands, facts, observer),
    },
  },
  return: {
    run: returnAlone,
    batch: {
      accepts: () => true,
      load: loadReturnFacts,
      run: (tx, commands, facts) => returnBatch(tx, commands, facts, observer),
    },
  },
  renew: { run: renew },
});
