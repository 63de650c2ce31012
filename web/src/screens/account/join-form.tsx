import { Button, Text } from '@mantine/core';
import { useState } from 'react';
import type { ResponseOf } from '../../../../shared/api/types.ts';
import { post } from '../../api/calls.ts';
import { isRefusal } from '../../api/client.ts';
import { NewPasswordField } from '../../components/account/passwords.tsx';
import { WIDE_BUTTON } from '../../components/layout/doorway.tsx';
import { currentLanguage } from '../../i18n/language.ts';
import { t } from '../../i18n/messages.ts';
import { Field } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { enterIfJoined, forgetJoinKey, joinKey } from './join-key.ts';

interface Props {
  token: string;
  terms: ResponseOf<'POST /join/check'>;
  /** The member was made, but this browser cannot be signed in as them. */
  onJoined: (card: string) => void;
}

export function JoinForm({ token, terms, onJoined }: Props) {
  const members = [...new Set(terms.members)];
  const [isNew, setNew] = useState(members.length === 0);
  const join = (name: string, password?: string) =>
    post('/join', { token, name, password, language: currentLanguage() }, { key: joinKey() });
  const outcomes = {
    async onDone({ card }: { card: string }) {
      await enterIfJoined(token);
      forgetJoinKey();
      onJoined(card);
    },
    onError(error: Error) {
      // An earlier try got through after all. If it was not this person's, the next needs a new key.
      if (isRefusal(error, 'IDEMPOTENCY_KEY_CONFLICT', 'IDEMPOTENCY_RESULT_ERASED'))
        enterIfJoined(token).then(forgetJoinKey, () => {});
    },
    refusals: {
      IDEMPOTENCY_KEY_CONFLICT: t('account:joinAgain'),
      IDEMPOTENCY_RESULT_ERASED: t('account:joinAgain'),
    },
    submitLook: WIDE_BUTTON,
  };

  if (!isNew) {
    return (
      <>
        <Text>{t('account:alreadyMember', { email: terms.email ?? '' })}</Text>
        {members.map((name) => (
          <Form
            key={name}
            {...outcomes}
            request={() => join(name)}
            submit={t('account:continueAs', { name })}
          />
        ))}
        <Button {...WIDE_BUTTON} variant="default" onClick={() => setNew(true)}>
          {t('account:someoneElse')}
        </Button>
      </>
    );
  }
  return (
    <Form
      {...outcomes}
      request={({ raw }) => join(raw('name'), raw('password') || undefined)}
      submit={t('account:joinButton')}
    >
      <Field
        name="name"
        label={t('account:name')}
        autoComplete="name"
        size="md"
        required
        autoFocus
      />
      {terms.email && (
        <Field
          name="email"
          label={t('account:email')}
          autoComplete="email"
          size="md"
          defaultValue={terms.email}
          readOnly
        />
      )}
      <NewPasswordField
        label={t('account:password')}
        required={terms.needsPassword}
        description={
          terms.needsPassword ? t('account:passwordRule') : t('account:optionalPassword')
        }
      />
    </Form>
  );
}
