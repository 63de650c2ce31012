import { type ReactNode, useState } from 'react';
import { useSession } from '../api/session.ts';
import { UNKEYED } from '../api/writes.ts';
import { useWords } from '../language/words.ts';
import { Field } from '../parts/fields.tsx';
import { Form } from '../parts/form.tsx';
import { TextLink } from '../parts/links.tsx';
import { Doorway, WIDE_BUTTON } from '../shell/doorway.tsx';
import { WORDS } from './words.ts';

interface Props {
  title: string;
  hint?: string | undefined;
  path: '/login/link' | '/password-reset' | '/join/link';
  /** For a link to join: the invitation's token, and the way to do without a link. */
  invitation?: { token: string; otherWay: ReactNode };
}

/** Asks the server to mail a one-time link. */
export function LinkRequest({ title, hint, path, invitation }: Props) {
  const t = useWords(WORDS);
  const { me } = useSession();
  const [sentTo, setSentTo] = useState<string>();
  const footer = invitation?.otherWay ?? <TextLink to="/sign-in">{t.usePassword}</TextLink>;
  const sayWhere = invitation ? t.joinLinkSent : t.linkSent;
  if (sentTo) return <Doorway title={t.checkMail} hint={sayWhere(sentTo)} footer={footer} />;

  return (
    <Doorway title={title} hint={hint} footer={footer}>
      <Form
        request={({ text }) => [
          'POST',
          path,
          { email: text('email'), token: invitation?.token },
          UNKEYED,
        ]}
        onDone={(_nothing, form) => setSentTo(String(new FormData(form).get('email')))}
        submit={t.sendLink}
        submitLook={WIDE_BUTTON}
      >
        <Field
          name="email"
          type="email"
          label={t.email}
          defaultValue={me?.email}
          autoComplete="email"
          size="md"
          required
          withAsterisk={false}
          autoFocus
        />
      </Form>
    </Doorway>
  );
}
