import { post, UNKEYED } from '../../api/calls.ts';
import { enter } from '../../components/account/destination.ts';
import { useLinkToken } from '../../components/account/link-token.ts';
import { NewPasswordField } from '../../components/account/passwords.tsx';
import { Doorway, WIDE_BUTTON } from '../../components/layout/doorway.tsx';
import { t } from '../../i18n/messages.ts';
import { Form } from '../../ui/form.tsx';
import { TextLink } from '../../ui/links.tsx';
import { WorkingLink } from './link-check.tsx';
import { LinkRequest } from './link-request.tsx';

export default function ResetPassword() {
  const token = useLinkToken();
  if (!token)
    return (
      <LinkRequest
        title={t('account:resetPassword')}
        request={(asked) => post('/password-reset', asked, UNKEYED)}
      />
    );

  return (
    <Doorway
      title={t('account:resetPassword')}
      footer={<TextLink to="/reset-password">{t('account:newLink')}</TextLink>}
    >
      <WorkingLink check={post('/links/check', { purpose: 'password-reset', token }, UNKEYED)}>
        {() => (
          <Form
            request={({ raw }) =>
              post('/password-reset/redeem', { token, password: raw('password') }, UNKEYED)
            }
            onDone={enter}
            submitLook={WIDE_BUTTON}
          >
            <NewPasswordField label={t('account:newPassword')} />
          </Form>
        )}
      </WorkingLink>
    </Doorway>
  );
}
