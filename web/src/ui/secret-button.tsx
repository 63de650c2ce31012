import { UnknownOutcomeError } from '@lendonce/client';
import { Button, Group, TextInput } from '@mantine/core';
import { type ReactNode, useRef, useState } from 'react';
import type { Call } from '../api/calls.ts';
import { t } from '../i18n/messages.ts';
import { DialogButton } from './dialog-button.tsx';
import { Form } from './form.tsx';
import type { Fields } from './form-values.ts';
import { Notice } from './notice.tsx';
import { toast } from './toasts.tsx';

interface Props<Made> {
  request: (fields: Fields) => Call<Made>;
  secretOf: (made: Made) => string;
  /** Names the secret. */
  secretLabel: string;
  children: ReactNode;
}

function SecretForm<Made>({
  request,
  secretOf,
  secretLabel,
  onClose,
  children,
}: Props<Made> & { onClose: () => void }) {
  const [secret, setSecret] = useState<string>();
  const [isLost, setLost] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  function copy() {
    input.current?.select();
    // Browsers offer `navigator.clipboard` only over HTTPS.
    if (document.execCommand('copy')) toast(t('staff:copied'));
  }
  // Secrets are not stored under a key, so trying again would make a second one.
  if (isLost) return <Notice tone="bad">{t('staff:secretLost')}</Notice>;
  if (!secret) {
    return (
      <Form
        request={request}
        onDone={(made) => setSecret(secretOf(made))}
        onError={(error) => setLost(error instanceof UnknownOutcomeError && !!error.triedAt)}
        onCancel={onClose}
      >
        {children}
      </Form>
    );
  }
  return (
    <>
      <Notice tone="warn">{t('staff:shownOnce')}</Notice>
      <Group gap="xs" align="end">
        <TextInput ref={input} label={secretLabel} value={secret} readOnly flex={1} />
        <Button onClick={copy} autoFocus>
          {t('staff:copy')}
        </Button>
      </Group>
    </>
  );
}

/** Makes a link or a token in a dialog, and then shows it for the only time. */
export function SecretButton<Made>({ label, ...form }: Props<Made> & { label: string }) {
  return (
    <DialogButton label={label} variant="filled">
      {(close) => <SecretForm {...form} onClose={close} />}
    </DialogButton>
  );
}
