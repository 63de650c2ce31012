import { Button, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api } from '../api/client.ts';
import { useSession } from '../api/session.ts';
import { UNKEYED } from '../api/writes.ts';
import { useWords } from '../language/words.ts';
import { Field } from '../parts/fields.tsx';
import { Form } from '../parts/form.tsx';
import { TextLink } from '../parts/links.tsx';
import { Failure, Waiting } from '../parts/loaded.tsx';
import { Doorway, WIDE_BUTTON } from '../shell/doorway.tsx';
import { enter } from './destination.ts';
import { LinkRequest } from './link-request.tsx';
import { useLinkToken } from './link-token.ts';
import { NewPasswordField } from './passwords.tsx';
import { WORDS } from './words.ts';

interface Terms {
  email: string | null;
  needsPassword: boolean;
}

export default function Join() {
  const t = useWords(WORDS);
  const token = useLinkToken() ?? '';
  const [card, setCard] = useState<string>();
  const [wantsMail, setWantsMail] = useState(useSession().library.emailLinks);
  const {
    data: terms,
    error,
    refetch,
  } = useQuery({
    queryKey: ['join', token],
    queryFn: () => api.post<Terms>('/join/check', { token }, UNKEYED),
    staleTime: 'static',
  });

  if (card) {
    return (
      <Doorway title={t.welcome} hint={t.yourCard}>
        <Text ff="monospace" fz={32} fw={700} ta="center">
          {card}
        </Text>
        <Button {...WIDE_BUTTON} onClick={enter}>
          {t.findABook}
        </Button>
      </Doorway>
    );
  }
  if (terms?.email === null && wantsMail) {
    const otherWay = (
      <Button variant="subtle" onClick={() => setWantsMail(false)}>
        {t.joinWithoutMail}
      </Button>
    );
    return (
      <LinkRequest
        title={t.join}
        hint={t.joinByMailHint}
        path="/join/link"
        invitation={{ token, otherWay }}
      />
    );
  }
  return (
    <Doorway title={t.join} footer={<TextLink to="/sign-in">{t.signIn}</TextLink>}>
      {!terms && (error ? <Failure error={error} onRetry={refetch} /> : <Waiting />)}
      {terms && (
        <Form<{ card: string }>
          request={({ raw }) => [
            'POST',
            '/join',
            {
              token,
              name: raw('name'),
              password: raw('password') || undefined,
            },
            UNKEYED,
          ]}
          onDone={(joined) => {
            setCard(joined.card);
            // Reading the session again would reload the page before the card is seen.
            return new Promise(() => {});
          }}
          submit={t.joinButton}
          submitLook={WIDE_BUTTON}
        >
          <Field name="name" label={t.name} autoComplete="name" size="md" required autoFocus />
          {terms.email && (
            <Field
              name="email"
              label={t.email}
              autoComplete="email"
              size="md"
              defaultValue={terms.email}
              readOnly
            />
          )}
          <NewPasswordField
            label={t.password}
            required={terms.needsPassword}
            description={terms.needsPassword ? t.passwordRule : t.optionalPassword}
          />
        </Form>
      )}
    </Doorway>
  );
}
