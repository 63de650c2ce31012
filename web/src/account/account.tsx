import { Stack, Text } from '@mantine/core';
import type { Member } from '../../../src/members/member.ts';
import { useSession } from '../api/session.ts';
import { UNKEYED } from '../api/writes.ts';
import { useWords } from '../language/words.ts';
import { Field } from '../parts/fields.tsx';
import { Form } from '../parts/form.tsx';
import { TextLink } from '../parts/links.tsx';
import { Page, Panel } from '../parts/page.tsx';
import { SignOut } from '../shell/sign-out.tsx';
import { LibraryCard } from './library-card.tsx';
import { NewPasswordField } from './passwords.tsx';
import { WORDS } from './words.ts';

function PasswordChange() {
  const t = useWords(WORDS);
  return (
    <Panel title={t.changePassword} hint={t.changeHint}>
      <Form
        request={({ raw }) => [
          'POST',
          '/me/password',
          { currentPassword: raw('currentPassword'), password: raw('password') },
          UNKEYED,
        ]}
        done={t.passwordChanged}
        onDone={(_session, form) => form.reset()}
        submit={t.changePassword}
      >
        <Field
          name="currentPassword"
          type="password"
          label={t.currentPassword}
          autoComplete="current-password"
          size="md"
          required
          withAsterisk={false}
        />
        <NewPasswordField label={t.newPassword} />
      </Form>
    </Panel>
  );
}

export default function Account() {
  const t = useWords(WORDS);
  const me = useSession().me as Member;
  return (
    <Stack maw={520} mx="auto">
      <Page title={t.account} actions={<SignOut variant="default" />}>
        <LibraryCard member={me} />
        {me.hasPassword ? (
          <PasswordChange />
        ) : (
          <Panel title={t.password}>
            <Text>{t.noPassword}</Text>
            <TextLink to="/reset-password">{t.choosePassword}</TextLink>
          </Panel>
        )}
      </Page>
    </Stack>
  );
}
