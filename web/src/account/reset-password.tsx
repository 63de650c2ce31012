import { UNKEYED } from '../api/writes.ts';
import { useWords } from '../language/words.ts';
import { Form } from '../parts/form.tsx';
import { TextLink } from '../parts/links.tsx';
import { Doorway, WIDE_BUTTON } from '../shell/doorway.tsx';
import { enter } from './destination.ts';
import { LinkRequest } from './link-request.tsx';
import { useLinkToken } from './link-token.ts';
import { NewPasswordField } from './passwords.tsx';
import { WORDS } from './words.ts';

export default function ResetPassword() {
  const t = useWords(WORDS);
  const token = useLinkToken();
  if (!token) return <LinkRequest title={t.resetPassword} path="/password-reset" />;

  return (
    <Doorway title={t.resetPassword} footer={<TextLink to="/reset-password">{t.newLink}</TextLink>}>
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
        <NewPasswordField label={t.newPassword} />
      </Form>
    </Doorway>
  );
}
