import { NativeSelect, Text } from '@mantine/core';
import { useState } from 'react';
import { isStaff } from '../../../../shared/api/access.ts';
import type { Member } from '../../../../shared/api/members.ts';
import { post, UNKEYED } from '../../api/calls.ts';
import { useSession } from '../../api/session.ts';
import { CurrentPasswordField } from '../../components/account/passwords.tsx';
import { useSwitchLanguage } from '../../components/layout/preferences.tsx';
import { LANGUAGE_NAMES } from '../../i18n/language.ts';
import { t } from '../../i18n/messages.ts';
import { choicesOf } from '../../ui/choices.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Field } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel } from '../../ui/page.tsx';

export function LanguagePanel({ me }: { me: Member }) {
  const { library } = useSession();
  const switchTo = useSwitchLanguage();
  return (
    <Panel title={t('shell:language')} hint={t('account:languageHint')}>
      <NativeSelect
        aria-label={t('shell:language')}
        size="md"
        data={choicesOf(LANGUAGE_NAMES)}
        value={me.language ?? library.language}
        onChange={({ target }) => switchTo(target.value)}
      />
    </Panel>
  );
}

function EmailForm({ me, onDone }: { me: Member; onDone: (sentTo: string) => void }) {
  const mayRemove = me.hasPassword && me.email !== null;
  return (
    <Form
      request={({ raw, trimmed }) =>
        post(
          '/me/email',
          {
            email: trimmed('email') || null,
            currentPassword: me.hasPassword ? raw('currentPassword') : undefined,
          },
          UNKEYED,
        )
      }
      onDone={(_nothing, form) => onDone(String(new FormData(form).get('email')))}
    >
      <Field
        name="email"
        type="email"
        label={t('account:newEmail')}
        description={t(mayRemove ? 'account:newEmailOrNone' : 'account:joinByMailHint')}
        autoComplete="email"
        size="md"
        required={!mayRemove}
        withAsterisk={false}
      />
      {me.hasPassword && <CurrentPasswordField label={t('account:currentPassword')} />}
    </Form>
  );
}

export function EmailPanel({ me }: { me: Member }) {
  const { emailLinks } = useSession().library;
  const [sentTo, setSentTo] = useState('');
  return (
    <Panel
      title={t('account:email')}
      hint={t(emailLinks ? 'account:emailHint' : 'account:emailAtDesk')}
    >
      <Text>{me.email ?? t('account:noEmail')}</Text>
      {emailLinks && me.email && isStaff(me) && <Text size="sm">{t('account:staffEmail')}</Text>}
      {sentTo && sentTo !== me.email && (
        <Notice tone="info">{t('account:confirmSent', { email: sentTo })}</Notice>
      )}
      {emailLinks && (
        <DialogButton label={t(me.email ? 'account:changeEmail' : 'account:addEmail')}>
          {(close) => (
            <EmailForm
              me={me}
              onDone={(email) => {
                setSentTo(email);
                close();
              }}
            />
          )}
        </DialogButton>
      )}
    </Panel>
  );
}
