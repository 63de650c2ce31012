import { Button, Group, SimpleGrid, TextInput } from '@mantine/core';
import { useState } from 'react';
import type { MailSettings } from '../../../../shared/api/mail.ts';
import type { Shape } from '../../api/reads.ts';
import { useSession } from '../../api/session.ts';
import { UNKEYED, useWrite } from '../../api/writes.ts';
import { SettingsPanel } from '../../components/settings/settings-panel.tsx';
import { t, texts } from '../../i18n/messages.ts';
import { choicesOf } from '../../ui/choices.ts';
import { DetailedFailure } from '../../ui/detailed-failure.tsx';
import { ChoiceField, Field } from '../../ui/fields.tsx';
import type { Fields } from '../../ui/form.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel } from '../../ui/page.tsx';
import { toast } from '../../ui/toasts.tsx';
import { SettingsFrame } from './settings-frame.tsx';

const read = ({ text, raw, number }: Fields) => ({
  ...Object.fromEntries(
    ['host', 'security', 'user', 'from', 'replyTo'].map((name) => [name, text(name)]),
  ),
  port: number('port'),
  ...(raw('password') && { password: raw('password') }),
});

function TestMessage() {
  const [to, setTo] = useState(useSession().me?.email ?? '');
  const { send, isBusy, error } = useWrite({ onDone: () => toast(t('admin:sent')) });
  return (
    <Panel title={t('admin:test')} hint={t('admin:testHint')}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void send('POST', '/settings/mail/test', { to }, PATIENT);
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
          <Button type="submit" variant="default" loading={isBusy}>
            {t('admin:send')}
          </Button>
        </Group>
      </form>
      {error && <DetailedFailure error={error} />}
    </Panel>
  );
}

/** A mail server may take long to refuse, and a second try would send a second message. */
const PATIENT = { ...UNKEYED, retries: 0, timeoutMs: 90_000 };

export default function MailPage() {
  return (
    <SettingsFrame>
      <SettingsPanel<Shape<typeof MailSettings>>
        title={t('admin:server')}
        hint={t('admin:serverHint')}
        path="/settings/mail"
        read={read}
      >
        {(mail) => (
          <>
            {mail.user && !mail.hasPassword && (
              <Notice tone="warn">{t('admin:passwordMissing')}</Notice>
            )}
            <SimpleGrid cols={{ sm: 3 }}>
              <Field name="host" label={t('admin:host')} defaultValue={mail.host} />
              <Field
                name="port"
                type="number"
                label={t('admin:port')}
                defaultValue={mail.port}
                required
              />
              <ChoiceField
                name="security"
                label={t('admin:security')}
                defaultValue={mail.security}
                data={choicesOf(texts('admin:securities'))}
              />
            </SimpleGrid>
            <SimpleGrid cols={{ sm: 2 }}>
              <Field name="user" label={t('admin:user')} defaultValue={mail.user} />
              <Field
                name="password"
                type="password"
                autoComplete="new-password"
                label={t('admin:password')}
                placeholder={mail.hasPassword ? t('admin:passwordKept') : undefined}
              />
              <Field name="from" type="email" label={t('admin:from')} defaultValue={mail.from} />
              <Field
                name="replyTo"
                type="email"
                label={t('admin:replyTo')}
                defaultValue={mail.replyTo}
              />
            </SimpleGrid>
          </>
        )}
      </SettingsPanel>
      <TestMessage />
    </SettingsFrame>
  );
}
