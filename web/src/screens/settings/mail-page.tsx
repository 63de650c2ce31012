import { Button, Group, SimpleGrid, TextInput } from '@mantine/core';
import { useState } from 'react';
import { get, patch, post, UNKEYED } from '../../api/calls.ts';
import { useSession } from '../../api/session.ts';
import { useWrite } from '../../api/writes.ts';
import { SettingsPanel } from '../../components/settings/settings-panel.tsx';
import { t, texts } from '../../i18n/messages.ts';
import { choicesOf } from '../../ui/choices.ts';
import { ChoiceField, Field, NumberField } from '../../ui/fields.tsx';
import { each, type Fields } from '../../ui/form-values.ts';
import { Failure } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel } from '../../ui/page.tsx';
import { writes } from '../../ui/second-taps.ts';
import { toast } from '../../ui/toasts.tsx';
import { SettingsFrame } from './settings-frame.ts';

const read = ({ text, raw, count, choice }: Fields) => ({
  ...each(['host', 'user', 'from', 'replyTo'], text),
  security: choice('security', texts('admin:securities')),
  port: count('port'),
  ...(raw('password') && { password: raw('password') }),
});

function TestMessage() {
  const [to, setTo] = useState(useSession().me?.email ?? '');
  const { send, isBusy, error } = useWrite();
  return (
    <Panel title={t('admin:test')} hint={t('admin:testHint')}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void send(post('/settings/mail/test', { to }, PATIENT), () => toast(t('admin:sent')));
        }}
      >
        <Group align="end" gap="xs">
          <TextInput
            type="email"
            label={t('admin:to')}
            value={to}
            onChange={({ target }) => setTo(target.value)}
            flex={1}
            required
          />
          <Button type="submit" variant="default" loading={isBusy} {...writes()}>
            {t('admin:send')}
          </Button>
        </Group>
      </form>
      {error && <Failure error={error} />}
    </Panel>
  );
}

/** A mail server may take long to refuse, and a second try would send a second message. */
const PATIENT = { ...UNKEYED, retries: 0, timeoutMs: 90_000 };

export default function MailPage() {
  return (
    <SettingsFrame>
      <SettingsPanel
        title={t('admin:server')}
        hint={t('admin:serverHint')}
        source={get('/settings/mail')}
        request={(fields) => patch('/settings/mail', read(fields))}
      >
        {(mail) => (
          <>
            {mail.user && !mail.hasPassword && (
              <Notice tone="warn">{t('admin:passwordMissing')}</Notice>
            )}
            <SimpleGrid cols={{ sm: 3 }}>
              <Field name="host" label={t('admin:host')} />
              <NumberField name="port" label={t('admin:port')} required />
              <ChoiceField
                name="security"
                label={t('admin:security')}
                data={choicesOf(texts('admin:securities'))}
              />
            </SimpleGrid>
            <SimpleGrid cols={{ sm: 2 }}>
              <Field name="user" label={t('admin:user')} />
              <Field
                name="password"
                type="password"
                autoComplete="new-password"
                label={t('admin:password')}
                placeholder={mail.hasPassword ? t('admin:passwordKept') : undefined}
              />
              <Field name="from" type="email" label={t('admin:from')} />
              <Field name="replyTo" type="email" label={t('admin:replyTo')} />
            </SimpleGrid>
          </>
        )}
      </SettingsPanel>
      <TestMessage />
    </SettingsFrame>
  );
}
