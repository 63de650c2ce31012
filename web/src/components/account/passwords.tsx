import { post, UNKEYED } from '../../api/calls.ts';
import { t } from '../../i18n/messages.ts';
import { Field } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { WIDE_BUTTON } from '../layout/doorway.tsx';

export function NewPasswordField(props: {
  label: string;
  description?: string;
  required?: boolean;
}) {
  return (
    <Field
      name="password"
      type="password"
      autoComplete="new-password"
      size="md"
      minLength={8}
      description={t('account:passwordRule')}
      required
      withAsterisk={false}
      {...props}
    />
  );
}

export function CurrentPasswordField({ label }: { label: string }) {
  return (
    <Field
      name="currentPassword"
      type="password"
      label={label}
      autoComplete="current-password"
      size="md"
      required
      withAsterisk={false}
    />
  );
}

export function PasswordSignIn({ onDone }: { onDone: () => unknown }) {
  const look = { size: 'md', required: true, withAsterisk: false };
  return (
    <Form
      request={({ raw, trimmed }) =>
        post('/login', { username: trimmed('username'), password: raw('password') }, UNKEYED)
      }
      onDone={onDone}
      submit={t('account:signIn')}
      submitLook={WIDE_BUTTON}
    >
      <Field
        {...look}
        name="username"
        label={t('account:username')}
        autoComplete="username"
        autoCapitalize="none"
        autoFocus
      />
      <Field
        {...look}
        name="password"
        label={t('account:password')}
        type="password"
        autoComplete="current-password"
      />
    </Form>
  );
}
