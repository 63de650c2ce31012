import { UNKEYED } from '../../api/writes.ts';
import { enter } from '../../components/account/destination.ts';
import { useLinkToken } from '../../components/account/link-token.ts';
import { NewPasswordField } from '../../components/account/passwords.tsx';
import { Doorway, WIDE_BUTTON } from '../../components/layout/doorway.tsx';
import { t } from '../../i18n/messages.ts';
import { Form } from '../../ui/form.tsx';
import { TextLink } from '../../ui/links.tsx';
import { LinkRequest } from './link-request.tsx';

export default function ResetPassword() {
  const token = useLinkToken();
  if (!token) return <LinkRequest title={t('account:resetPassword')} path="/password-reset" />;

  return (
    <Doorway
      title={t('account:resetPassword')}
      footer={<TextLink to="/reset-password">{t('account:newLink')}</TextLink>}
    >
      <Form
        request={({ raw }) => [
          'POST',
          '/password-reset/redeem',
          { token, password: raw('password') },
          UNKEYED,
        ]}
        onDone={enter}
        submitLook={WIDE_BUTTON}
      >
        <NewPasswordField label={t('account:newPassword')} />
      </Form>
    </Doorway>
  );
}
