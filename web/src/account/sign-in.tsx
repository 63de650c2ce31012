import { Stack, Text } from '@mantine/core';
import { IconMail } from '@tabler/icons-react';
import { useEffect } from 'react';
import { Redirect } from 'wouter';
import { useSession } from '../api/session.ts';
import { UNKEYED } from '../api/writes.ts';
import { useWords } from '../language/words.ts';
import { useAddressValue } from '../parts/address.ts';
import { Form } from '../parts/form.tsx';
import { ButtonLink, TextLink } from '../parts/links.tsx';
import { Doorway, WIDE_BUTTON } from '../shell/doorway.tsx';
import { enter, rememberDestination } from './destination.ts';
import { LinkRequest } from './link-request.tsx';
import { useLinkToken } from './link-token.ts';
import { PasswordSignIn } from './passwords.tsx';
import { WORDS } from './words.ts';

const BY_MAIL = '/sign-in?by=mail';

/** Waits for a click, since mail scanners open links and would use this one up. */
function ByLink({ token }: { token: string }) {
  const t = useWords(WORDS);
  return (
    <Doorway
      title={t.signIn}
      hint={t.linkHint}
      footer={<TextLink to={BY_MAIL}>{t.newLink}</TextLink>}
    >
      <Form
        request={() => ['POST', '/login/link/redeem', { token }, UNKEYED]}
        onDone={enter}
        submit={t.signIn}
        submitLook={WIDE_BUTTON}
      />
    </Doorway>
  );
}

function ByPassword() {
  const t = useWords(WORDS);
  const { emailLinks, publicCatalogue } = useSession().library;
  const footer = (
    <Stack gap="xs">
      {emailLinks ? (
        <TextLink to="/reset-password">{t.forgotPassword}</TextLink>
      ) : (
        <Text size="sm">{t.askForPassword}</Text>
      )}
      {publicCatalogue && <TextLink to="/catalogue">{t.browse}</TextLink>}
    </Stack>
  );
  return (
    <Doorway title={t.signIn} footer={footer}>
      <PasswordSignIn onDone={enter} />
      {emailLinks && (
        <ButtonLink
          {...WIDE_BUTTON}
          to={BY_MAIL}
          variant="default"
          leftSection={<IconMail size={18} />}
        >
          {t.mailMeALink}
        </ButtonLink>
      )}
    </Doorway>
  );
}

export default function SignIn() {
  const t = useWords(WORDS);
  const { me, library } = useSession();
  const token = useLinkToken();
  const [next] = useAddressValue('next');
  const [by] = useAddressValue('by');
  useEffect(() => {
    if (next) rememberDestination(next);
  }, [next]);

  if (token) return <ByLink token={token} />;
  if (me) return <Redirect to="/" replace />;
  if (by !== 'mail') return <ByPassword />;
  return (
    <LinkRequest
      title={t.mailMeALink}
      hint={library.joinByEmail ? t.newHere : undefined}
      path="/login/link"
    />
  );
}
