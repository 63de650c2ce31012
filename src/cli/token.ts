import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { createToken, revoke, revokeAll } from '../auth/credentials.ts';
import { memberWithCard, presentMemberWithCard } from './card-holder.ts';
import { inTransaction, libraryOption } from './library-option.ts';

export function tokenCommand(program: Command) {
  const tokens = program.command('token').description('manage bearer tokens for scripts');

  tokens
    .command('create')
    .description("print a new token with a member's rights; it is shown only once")
    .requiredOption('--card <card>')
    .addOption(libraryOption())
    .action(async (options) => {
      const token = await inTransaction(options, async (tx) =>
        createToken(tx, await presentMemberWithCard(tx, options.card), { now: new Date() }),
      );
      console.log(token);
    });

  tokens
    .command('revoke')
    .description('end a token')
    .argument('[token]', 'read from standard input where it is left out')
    .option('--card <card>', "end all of this member's tokens")
    .addOption(libraryOption())
    .action(async (given: string | undefined, options) => {
      if (given && options.card) throw new Error('Give a token or --card, not both.');
      const token = given ?? (options.card ? '' : await text(process.stdin));
      const count = await inTransaction(options, async (tx) =>
        options.card
          ? revokeAll(tx, await memberWithCard(tx, options.card), 'tokens')
          : Number(await revoke(tx, token.trim())),
      );
      if (count === 0) throw new Error('There is no such token.');
      console.log(count === 1 ? 'Ended 1 token.' : `Ended ${count} tokens.`);
    });
}
