import { Button, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { post, UNKEYED } from '../../api/calls.ts';
import { dataOf } from '../../api/client.ts';
import { useSession } from '../../api/session.ts';
import { enter } from '../../components/account/destination.ts';
import { useLinkToken } from '../../components/account/link-token.ts';
import { NewPasswordField } from '../../components/account/passwords.tsx';
import { Doorway, WIDE_BUTTON } from '../../components/layout/doorway.tsx';
import { t } from '../../i18n/messages.ts';
import { Field } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Failure, Waiting } from '../../ui/loaded.tsx';
import { LinkRequest } from './link-request.tsx';

export default function Join() {
  const token = useLinkToken() ?? '';
  const [card, setCard] = useState<string>();
  const [wantsMail, setWantsMail] = useState(useSession().library.emailLinks);
  const {
    data: terms,
    error,
    refetch,
  } = useQuery({
    queryKey: ['join', token],
    queryFn: () => dataOf(post('/join/check', { token }, UNKEYED)),
    staleTime: 'static',
  });

  if (card) {
    return (
      <Doorway title={t('account:welcome')} hint={t('account:yourCard')}>
        <Text ff="monospace" fz={32} fw={700} ta="center">
          {card}
        </Text>
        <Button {...WIDE_BUTTON} onClick={enter}>
          {t('account:findABook')}
        </Button>
      </Doorway>
    );
  }
  if (terms?.email === null && wantsMail) {
    const otherWay = (
      <Button variant="subtle" onClick={() => setWantsMail(false)}>
        {t('account:joinWithoutMail')}
      </Button>
    );
    return (
      <LinkRequest
        title={t('account:join')}
        hint={t('account:joinByMailHint')}
        request={(email) => post('/join/link', { email, token }, UNKEYED)}
        otherWay={otherWay}
      />
    );
  }
  return (
    <Doorway
      title={t('account:join')}
      footer={<TextLink to="/sign-in">{t('account:signIn')}</TextLink>}
    >
      {!terms && (error ? <Failure error={error} onRetry={refetch} /> : <Waiting />)}
      {terms && (
        <Form
          request={({ raw }) =>
            post(
              '/join',
              {
                token,
                name: raw('name'),
                password: raw('password') || undefined,
              },
              UNKEYED,
            )
          }
          onDone={(joined) => {
            setCard(joined.card);
            // Reading the session again would reload the page before the card is seen.
            return new Promise(() => {});
          }}
          submit={t('account:joinButton')}
          submitLook={WIDE_BUTTON}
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
      )}
    </Doorway>
  );
}
