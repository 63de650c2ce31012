import type { Command } from 'commander';
import type { ClockStatus } from '../../shared/api/clock.ts';
import { confirmTime, redateAllFuture } from '../clock/changes.ts';
import { watchClock } from '../clock/watch.ts';
import type { Database } from '../db/database.ts';
import { LIFECYCLE } from '../server/lifecycle.ts';
import { libraryOption, withLibrary } from './library-option.ts';

const ADVICE = 'If that is right, run `lendonce clock confirm`. If not, set the clock.';

const STATUS_TEXTS: Record<ClockStatus, string> = {
  confirmed: 'Nothing is waiting for it to be confirmed.',
  assumed: `Erasure waits until it is confirmed. ${ADVICE}`,
  unconfirmed: `Notices, hold expiry, clean-ups and erasure wait until it is confirmed. ${ADVICE}`,
};

const clocks = { clock: () => new Date(), uptime: () => performance.now() };
const lookAtClock = (database: Database) => watchClock(database, LIFECYCLE, clocks).status();

export function clockCommand(program: Command) {
  const clock = program.command('clock').description('see to the time after the clock has jumped');

  clock
    .command('status', { isDefault: true })
    .description('show the time, and whether it needs to be confirmed')
    .addOption(libraryOption())
    .action(async (options) => {
      const status = await withLibrary(options, lookAtClock);
      console.log(`The time is ${new Date()}.\n${STATUS_TEXTS[status]}`);
    });

  clock
    .command('confirm')
    .description("confirm that this computer's time is right")
    .option('--redate', 'also move everything that is dated in the future to the present')
    .addOption(libraryOption())
    .action(async (options) => {
      await withLibrary(options, async (database) => {
        await lookAtClock(database);
        await database.transaction(async (tx) => {
          await confirmTime(tx, LIFECYCLE, new Date());
          if (options.redate) await redateAllFuture(tx, LIFECYCLE, new Date());
        });
      });
      console.log(`Confirmed that the time is ${new Date()}.`);
    });
}
