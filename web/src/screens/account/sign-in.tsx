import { Stack, Text } from '@mantine/core';
import { IconMail } from '@tabler/icons-react';
import { useEffect } from 'react';
import { Redirect } from 'wouter';
import { post, UNKEYED } from '../../api/calls.ts';
import { useSession } from '../../api/session.ts';
import { enter, rememberDestination } from '../../components/account/destination.ts';
import { useLinkToken } from '../../components/account/link-token.ts';
import { PasswordSignIn } from '../../components/account/passwords.tsx';
import { Doorway, WIDE_BUTTON } from '../../components/layout/doorway.tsx';
import { t } from '../../i18n/messages.ts';
import { useAddressValue } from '../../ui/address.ts';
import { Form } from '../../ui/form.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { WorkingLink } from './link-check.tsx';
import { LinkRequest } from './link-request.tsx';

const BY_MAIL = '/sign-in?by=mail';

/** Waits for a click, since mail scanners open links and would use this one up. */
function ByLink({ token }: { token: string }) {
  return (
    <Doorway
      title={t('account:signIn')}
      footer={<TextLink to={BY_MAIL}>{t('account:newLink')}</TextLink>}
    >
      <WorkingLink check={post('/links/check', { purpose: 'sign-in', token }, UNKEYED)}>
        {() => (
          <Form
            request={() => post('/login/link/redeem', { token }, UNKEYED)}
            onDone={enter}
            submit={t('account:signIn')}
            submitLook={WIDE_BUTTON}
          >
            <Text c="dimmed">{t('account:linkHint')}</Text>
          </Form>
        )}
      </WorkingLink>
    </Doorway>
  );
}

function ByPassword() {
  const { emailLinks, publicCatalogue } = useSession().library;
  const footer = (
    <Stack gap="xs">
      {emailLinks ? (
        <TextLink to="/reset-password">{t('account:forgotPassword')}</TextLink>
      ) : (
        <Text size="sm">{t('account:askForPassword')}</Text>
      )}
      {publicCatalogue && <TextLink to="/catalogue">{t('account:browse')}</TextLink>}
    </Stack>
  );
  return (
    <Doorway title={t('account:signIn')} footer={footer}>
      <PasswordSignIn onDone={enter} />
      {emailLinks && (
        <ButtonLink
          {...WIDE_BUTTON}
          to={BY_MAIL}
          variant="default"
          leftSection={<IconMail size={18} />}
        >
          {t('account:mailMeALink')}
        </ButtonLink>
      )}
    </Doorway>
  );
}

export default function SignIn() {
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
      title={t('account:mailMeALink')}
      hint={library.joinByEmail ? t('account:newHere') : undefined}
      request={(asked) => post('/login/link', asked, UNKEYED)}
    />
  );
}
