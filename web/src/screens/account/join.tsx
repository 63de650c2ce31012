import { Button, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { post, UNKEYED } from '../../api/calls.ts';
import { isRefusal } from '../../api/client.ts';
import { restart, useSession } from '../../api/session.ts';
import { enter } from '../../components/account/destination.ts';
import { useLinkToken } from '../../components/account/link-token.ts';
import { SignOut } from '../../components/account/sign-out.tsx';
import { Doorway, WIDE_BUTTON } from '../../components/layout/doorway.tsx';
import { t } from '../../i18n/messages.ts';
import { TextLink } from '../../ui/links.tsx';
import { Failure, Waiting } from '../../ui/loaded.tsx';
import { JoinForm } from './join-form.tsx';
import { enterIfJoined, forgetJoinKey } from './join-key.ts';
import { useLinkCheck } from './link-check.tsx';
import { LinkRequest } from './link-request.tsx';

const useTerms = (token: string) => useLinkCheck(post('/join/check', { token }, UNKEYED));

function Welcome({ name, card, footer }: { name?: string; card: string; footer?: ReactNode }) {
  useEffect(forgetJoinKey, []);
  return (
    <Doorway title={t('account:welcome')} hint={t('account:yourCard')} footer={footer}>
      <div>
        <Text fw={600} ta="center">
          {name}
        </Text>
        <Text ff="monospace" fz={32} fw={700} ta="center">
          {card}
        </Text>
      </div>
      <Button {...WIDE_BUTTON} onClick={enter}>
        {t('account:findABook')}
      </Button>
    </Doorway>
  );
}

/** What the link is still good for, to a member who is signed in. */
function ForSomeoneElse({ token }: { token: string }) {
  const { data: terms, error } = useTerms(token);
  if (isRefusal(error, 'LINK_INVALID')) return t('account:linkSpent');
  return terms && <SignOut variant="subtle" label={t('account:signOutToJoin')} onDone={restart} />;
}

function Newcomer({ token }: { token: string }) {
  const [card, setCard] = useState<string>();
  const [wantsMail, setWantsMail] = useState(useSession().library.emailLinks);
  const check = useTerms(token);
  // Before the link is called dead: it may be this very browser that has used it up.
  const earlier = useQuery({
    queryKey: ['joined', token],
    queryFn: () => enterIfJoined(token),
    staleTime: 'static',
  });
  const {
    data: terms,
    error,
    refetch,
  } = earlier.isSuccess ? check : { ...earlier, data: undefined };

  if (card) return <Welcome card={card} />;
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
        request={(asked) => post('/join/link', { ...asked, token }, UNKEYED)}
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
      {isRefusal(error, 'LINK_INVALID') && <Text>{t('account:deadInvitation')}</Text>}
      {terms && <JoinForm token={token} terms={terms} onJoined={setCard} />}
    </Doorway>
  );
}

export default function Join() {
  const token = useLinkToken() ?? '';
  const { me } = useSession();
  if (!me) return <Newcomer key={token} token={token} />;
  return <Welcome name={me.name} card={me.card} footer={<ForSomeoneElse token={token} />} />;
}
