import { Button, Group, SimpleGrid, TextInput } from '@mantine/core';
import { useState } from 'react';
import type { MailSettings } from '../../../../src/mail/settings.ts';
import type { Shape } from '../../api/reads.ts';
import { useSession } from '../../api/session.ts';
import { UNKEYED, useWrite } from '../../api/writes.ts';
import { useWords } from '../../language/words.ts';
import { choicesOf } from '../../parts/choices.ts';
import { DetailedFailure } from '../../parts/detailed-failure.tsx';
import { ChoiceField, Field } from '../../parts/fields.tsx';
import type { Fields } from '../../parts/form.tsx';
import { Notice } from '../../parts/notice.tsx';
import { Panel } from '../../parts/page.tsx';
import { toast } from '../../parts/toasts.tsx';
import { SettingsFrame } from './settings-frame.tsx';
import { SettingsPanel } from './settings-panel.tsx';
import { UPKEEP } from './words/upkeep.ts';

const read = ({ text, raw, number }: Fields) => ({
  ...Object.fromEntries(
    ['host', 'security', 'user', 'from', 'replyTo'].map((name) => [name, text(name)]),
  ),
  port: number('port'),
  ...(raw('password') && { password: raw('password') }),
});

function TestMessage() {
  const t = useWords(UPKEEP);
  const [to, setTo] = useState(useSession().me?.email ?? '');
  const { send, isBusy, error } = useWrite({ onDone: () => toast(t.sent) });
  return (
    <Panel title={t.test} hint={t.testHint}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void send('POST', '/settings/mail/test', { to }, PATIENT);
        }}
      >
        <Group align="end" gap="xs">
          <TextInput
            type="email"
            label={t.to}
            value={to}
            onChange={({ target }) => setTo(target.value)}
            flex={1}
            required
          />
          <Button type="submit" variant="default" loading={isBusy}>
            {t.send}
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
  const t = useWords(UPKEEP);
  return (
    <SettingsFrame>
      <SettingsPanel<Shape<typeof MailSettings>>
        title={t.server}
        hint={t.serverHint}
        path="/settings/mail"
        read={read}
      >
        {(mail) => (
          <>
            {mail.user && !mail.hasPassword && <Notice tone="warn">{t.passwordMissing}</Notice>}
            <SimpleGrid cols={{ sm: 3 }}>
              <Field name="host" label={t.host} defaultValue={mail.host} />
              <Field name="port" type="number" label={t.port} defaultValue={mail.port} required />
              <ChoiceField
                name="security"
                label={t.security}
                defaultValue={mail.security}
                data={choicesOf(t.securities)}
              />
            </SimpleGrid>
            <SimpleGrid cols={{ sm: 2 }}>
              <Field name="user" label={t.user} defaultValue={mail.user} />
              <Field
                name="password"
                type="password"
                autoComplete="new-password"
                label={t.password}
                placeholder={mail.hasPassword ? t.passwordKept : undefined}
              />
              <Field name="from" type="email" label={t.from} defaultValue={mail.from} />
              <Field name="replyTo" type="email" label={t.replyTo} defaultValue={mail.replyTo} />
            </SimpleGrid>
          </>
        )}
      </SettingsPanel>
      <TestMessage />
    </SettingsFrame>
  );
}
