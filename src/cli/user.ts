import { text } from 'node:stream/consumers';
import { Type } from '@sinclair/typebox';
import { type Command, Option } from 'commander';
import { ROLES } from '../../shared/api/access.ts';
import { NewPassword } from '../../shared/api/auth.ts';
import { MemberFields } from '../../shared/api/members.ts';
import { setPasswordHash } from '../auth/credentials.ts';
import { passwords } from '../auth/passwords.ts';
import { unlockMemberFully } from '../auth/unlocking.ts';
import { validate } from '../http/validation.ts';
import { addMember } from '../members/writing.ts';
import { presentMemberWithCard } from './card-holder.ts';
import { inTransaction, libraryOption } from './library-option.ts';

const PASSWORD_HELP = 'read the password from standard input';

async function hashInput(): Promise<string> {
  const given = { password: (await text(process.stdin)).replace(/\r?\n$/, '') };
  return passwords.hash(validate(Type.Object({ password: NewPassword }), given).password);
}

export function userCommand(program: Command) {
  const user = program.command('user').description('manage accounts without the web app');

  user
    .command('add')
    .description('add a member')
    .requiredOption('--card <card>')
    .requiredOption('--name <name>')
    .option('--email <address>')
    .addOption(new Option('--role <role>').choices(ROLES).default('member'))
    .option('--password-stdin', PASSWORD_HELP)
    .addOption(libraryOption())
    .action(async ({ db, passwordStdin, ...given }) => {
      const fields = validate(MemberFields, given);
      const passwordHash = passwordStdin ? await hashInput() : undefined;
      const id = await inTransaction({ db, create: true }, (tx) =>
        addMember(tx, { ...fields, passwordHash }, new Date()),
      );
      console.log(`Added ${fields.name} as member ${id}.`);
    });

  user
    .command('reset-password')
    .description("set a member's password, end their sessions and lift a lock-out")
    .requiredOption('--card <card>')
    .requiredOption('--password-stdin', PASSWORD_HELP)
    .addOption(libraryOption())
    .action(async (options) => {
      const hash = await hashInput();
      await inTransaction(options, async (tx) => {
        const id = await presentMemberWithCard(tx, options.card);
        await setPasswordHash(tx, id, hash);
        await unlockMemberFully(tx, id);
      });
      console.log(`The password of ${options.card} is changed, and their sessions have ended.`);
    });
}
