import { UNKEYED } from '../api/writes.ts';
import { useWords } from '../language/words.ts';
import { Field } from '../parts/fields.tsx';
import { Form } from '../parts/form.tsx';
import { WIDE_BUTTON } from '../shell/doorway.tsx';
import { WORDS } from './words.ts';

export function NewPasswordField(props: {
  label: string;
  description?: string;
  required?: boolean;
}) {
  const t = useWords(WORDS);
  return (
    <Field
      name="password"
      type="password"
      autoComplete="new-password"
      size="md"
      minLength={8}
      description={t.passwordRule}
      required
      withAsterisk={false}
      {...props}
    />
  );
}

export function PasswordSignIn({ onDone }: { onDone: () => unknown }) {
  const t = useWords(WORDS);
  const look = { size: 'md', required: true, withAsterisk: false };
  return (
    <Form
      request={({ raw, text }) => [
        'POST',
        '/login',
        { username: text('username') ?? '', password: raw('password') },
        UNKEYED,
      ]}
      onDone={onDone}
      refusals={{ UNAUTHENTICATED: t.wrongLogin }}
      submit={t.signIn}
      submitLook={WIDE_BUTTON}
    >
      <Field
        {...look}
        name="username"
        label={t.username}
        autoComplete="username"
        autoCapitalize="none"
        autoFocus
      />
      <Field
        {...look}
        name="password"
        label={t.password}
        type="password"
        autoComplete="current-password"
      />
    </Form>
  );
}
