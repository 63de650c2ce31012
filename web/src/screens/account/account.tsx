import { Stack, Text } from '@mantine/core';
import type { Member } from '../../../../shared/api/members.ts';
import { post, UNKEYED } from '../../api/calls.ts';
import { useSession } from '../../api/session.ts';
import { CurrentPasswordField, NewPasswordField } from '../../components/account/passwords.tsx';
import { PinPanel } from '../../components/account/pin-panel.tsx';
import { SignOut } from '../../components/account/sign-out.tsx';
import { t } from '../../i18n/messages.ts';
import { Form } from '../../ui/form.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/page.tsx';
import { EmailPanel, LanguagePanel } from './contact.tsx';
import { LibraryCard } from './library-card.tsx';

function PasswordChange() {
  return (
    <Panel title={t('account:changePassword')} hint={t('account:changeHint')}>
      <Form
        request={({ raw }) =>
          post(
            '/me/password',
            { currentPassword: raw('currentPassword'), password: raw('password') },
            UNKEYED,
          )
        }
        done={t('account:passwordChanged')}
        onDone={(_session, form) => form.reset()}
        submit={t('account:changePassword')}
      >
        <CurrentPasswordField label={t('account:currentPassword')} />
        <NewPasswordField label={t('account:newPassword')} />
      </Form>
    </Panel>
  );
}

export default function Account() {
  const me = useSession().me as Member;
  return (
    <Stack maw={520} mx="auto">
      <Page title={t('account:account')} actions={<SignOut variant="default" />}>
        <LibraryCard member={me} />
        <LanguagePanel me={me} />
        <EmailPanel me={me} />
        {me.hasPassword ? (
          <PasswordChange />
        ) : (
          <Panel title={t('account:password')}>
            <Text>{t('account:noPassword')}</Text>
            <TextLink to="/reset-password">{t('account:choosePassword')}</TextLink>
          </Panel>
        )}
        <PinPanel member={me} />
      </Page>
    </Stack>
  );
}
