import { Text } from '@mantine/core';
import { post, UNKEYED } from '../../api/calls.ts';
import { restart, restartAt, useSession } from '../../api/session.ts';
import { useLinkToken } from '../../components/account/link-token.ts';
import { PasswordSignIn } from '../../components/account/passwords.tsx';
import { Doorway, WIDE_BUTTON } from '../../components/layout/doorway.tsx';
import { t } from '../../i18n/messages.ts';
import { Form } from '../../ui/form.tsx';
import { TextLink } from '../../ui/links.tsx';
import { WorkingLink } from './link-check.tsx';

export default function ConfirmEmail() {
  const token = useLinkToken() ?? '';
  const { me } = useSession();
  return (
    <Doorway
      title={t('account:confirmEmail')}
      footer={<TextLink to="/account">{t('account:newLink')}</TextLink>}
    >
      <WorkingLink check={post('/links/check', { purpose: 'confirm-email', token }, UNKEYED)}>
        {({ email }) =>
          me ? (
            <Form
              request={() => post('/me/email/confirm', { token })}
              onDone={() => restartAt('/account')}
              submit={t('account:useAddress')}
              submitLook={WIDE_BUTTON}
            >
              <Text>{t('account:confirmHint', { email, name: me.name })}</Text>
            </Form>
          ) : (
            <>
              <Text>{t('account:signInToConfirm')}</Text>
              <PasswordSignIn onDone={restart} />
            </>
          )
        }
      </WorkingLink>
    </Doorway>
  );
}
