import type { Command } from 'commander';
import { checkLibrary } from './check-library.ts';
import { libraryOption, withLibrary } from './library-option.ts';

export function checkCommand(program: Command) {
  program
    .command('check')
    .description("verify the library's invariants, and list any rows at fault")
    .addOption(libraryOption())
    .action(async (options) => {
      const results = await withLibrary(options, (database) => checkLibrary(database.read));
      for (const { rule, faults } of results) {
        console.log(`${faults.length === 0 ? 'ok    ' : 'BROKEN'} ${rule}`);
        for (const row of faults) console.log(`       ${JSON.stringify(row)}`);
        if (faults.length > 0) process.exitCode = 1;
      }
    });
}
