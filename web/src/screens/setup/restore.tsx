import { Button, TextInput } from '@mantine/core';
import { useState } from 'react';
import { post, UNKEYED } from '../../api/calls.ts';
import { restartAt } from '../../api/session.ts';
import { useWrite } from '../../api/writes.ts';
import { t } from '../../i18n/messages.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Failure } from '../../ui/loaded.tsx';
import { writes } from '../../ui/second-taps.ts';

const UPLOAD_MS = 3_600_000;

function Upload({ token }: { token: string }) {
  const [file, setFile] = useState<File>();
  const { send, isBusy, error } = useWrite();
  const headers = { 'setup-token': token, 'content-type': 'application/octet-stream' };
  const options = { ...UNKEYED, headers, retries: 0, timeoutMs: UPLOAD_MS };
  return (
    <>
      <TextInput
        type="file"
        label={t('setup:restore.file')}
        description={t('setup:restore.hint')}
        styles={{ input: { height: 'auto', padding: 8 } }}
        onChange={({ target }) => setFile(target.files?.[0])}
      />
      {error && <Failure error={error} />}
      <Button
        disabled={!file}
        loading={isBusy}
        {...writes(
          () => file && send(post('/setup/restore', file, options), () => restartAt('/sign-in')),
        )}
      >
        {t('setup:restore.restore')}
      </Button>
    </>
  );
}

export function RestoreOffer({ token }: { token: string }) {
  return (
    <DialogButton
      label={t('setup:restore.offer')}
      title={t('setup:restore.title')}
      variant="subtle"
      mr="auto"
      px={4}
    >
      {() => <Upload token={token} />}
    </DialogButton>
  );
}
