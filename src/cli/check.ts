import type { Command } from 'commander';
import { nothingInFuture } from '../clock/instants.ts';
import { findFaults } from '../db/invariants.ts';
import { checkLibrary } from './check-library.ts';
import { libraryOption, withLibrary } from './library-option.ts';

const FUTURE_ADVICE =
  "       If this computer's time is right, `lendonce clock confirm --redate` corrects these.";

export function checkCommand(program: Command) {
  program
    .command('check')
    .description("verify the library's invariants, and list any rows at fault")
    .addOption(libraryOption())
    .action(async (options) => {
      const { results, future } = await withLibrary(options, async ({ read }) => ({
        results: await checkLibrary(read),
        future: await findFaults(read, nothingInFuture(new Date())),
      }));
      for (const { rule, faults } of results) {
        console.log(`${faults.length === 0 ? 'ok    ' : 'BROKEN'} ${rule}`);
        for (const row of faults) console.log(`       ${JSON.stringify(row)}`);
        if (faults.length > 0) process.exitCode = 1;
      }
      // Only a warning, since the clock that is wrong may be this computer's.
      console.log(`${future.faults.length === 0 ? 'ok    ' : 'WARN  '} ${future.rule}`);
      for (const row of future.faults) console.log(`       ${JSON.stringify(row)}`);
      if (future.faults.length > 0) console.log(FUTURE_ADVICE);
    });
}
