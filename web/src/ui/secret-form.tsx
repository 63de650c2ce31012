import { Button, Group, TextInput } from '@mantine/core';
import { type ReactNode, useRef, useState } from 'react';
import { UNKEYED } from '../api/writes.ts';
import { t } from '../i18n/messages.ts';
import { type Fields, Form } from './form.tsx';
import { Notice } from './notice.tsx';
import { toast } from './toasts.tsx';

interface Props<Made> {
  path: string;
  read: (fields: Fields) => object;
  secretOf: (made: Made) => string;
  label: string;
  onClose: () => void;
  children: ReactNode;
}

/** Makes a link or a token, and then shows it for the only time. */
export function SecretForm<Made>({ path, read, secretOf, label, onClose, children }: Props<Made>) {
  const [secret, setSecret] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  function copy() {
    input.current?.select();
    // Browsers offer `navigator.clipboard` only over HTTPS.
    if (document.execCommand('copy')) toast(t('staff:copied'));
  }
  if (!secret) {
    return (
      <Form<Made>
        request={(fields) => ['POST', path, read(fields), UNKEYED]}
        onDone={(made) => setSecret(secretOf(made))}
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
        <TextInput ref={input} label={label} value={secret} readOnly flex={1} />
        <Button onClick={copy} autoFocus>
          {t('staff:copy')}
        </Button>
      </Group>
    </>
  );
}
