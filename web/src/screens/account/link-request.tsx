import { type ReactNode, useState } from 'react';
import type { Language } from '../../../../shared/languages.ts';
import type { Call } from '../../api/calls.ts';
import { useSession } from '../../api/session.ts';
import { Doorway, WIDE_BUTTON } from '../../components/layout/doorway.tsx';
import { currentLanguage } from '../../i18n/language.ts';
import { t } from '../../i18n/messages.ts';
import { Field } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { TextLink } from '../../ui/links.tsx';

interface Props {
  title: string;
  hint?: string | undefined;
  request: (asked: { email: string; language: Language }) => Call;
  /** Only for a link to join: the way to do without one. */
  otherWay?: ReactNode;
}

/** Asks the server to mail a one-time link. */
export function LinkRequest({ title, hint, request, otherWay }: Props) {
  const { me } = useSession();
  const [sentTo, setSentTo] = useState<string>();
  const footer = otherWay ?? <TextLink to="/sign-in">{t('account:usePassword')}</TextLink>;
  const sayWhere = otherWay ? 'account:joinLinkSent' : 'account:linkSent';
  if (sentTo)
    return (
      <Doorway
        title={t('account:checkMail')}
        hint={t(sayWhere, { email: sentTo })}
        footer={footer}
      />
    );

  return (
    <Doorway title={title} hint={hint} footer={footer}>
      <Form
        request={({ trimmed }) => request({ email: trimmed('email'), language: currentLanguage() })}
        onDone={(_nothing, form) => setSentTo(String(new FormData(form).get('email')))}
        submit={t('account:sendLink')}
        submitLook={WIDE_BUTTON}
      >
        <Field
          name="email"
          type="email"
          label={t('account:email')}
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
