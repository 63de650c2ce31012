import { Button, TextInput } from '@mantine/core';
import { useState } from 'react';
import { restartAt } from '../api/session.ts';
import { UNKEYED, useWrite } from '../api/writes.ts';
import { defineWords, useWords } from '../language/words.ts';
import { DetailedFailure } from '../parts/detailed-failure.tsx';
import { DialogButton } from '../parts/dialog-button.tsx';

const WORDS = defineWords(
  {
    offer: 'Restore a backup instead',
    title: 'Restore a backup',
    hint: 'Everything comes back but the mail password and the look-up key: enter those again in Settings. A large file takes some minutes.',
    file: 'Backup file',
    restore: 'Restore',
  },
  {
    offer: '백업에서 복원하기',
    title: '백업 복원',
    hint: '메일 비밀번호와 조회 API 키만 빼고 모두 돌아옵니다. 이 둘은 설정에서 다시 입력하세요. 큰 파일은 몇 분 걸립니다.',
    file: '백업 파일',
    restore: '복원',
  },
);

const UPLOAD_MS = 3_600_000;

function Upload({ token }: { token: string }) {
  const t = useWords(WORDS);
  const [file, setFile] = useState<File>();
  const { send, isBusy, error } = useWrite({ onDone: () => restartAt('/sign-in') });
  const headers = { 'setup-token': token, 'content-type': 'application/octet-stream' };
  const options = { ...UNKEYED, headers, retries: 0, timeoutMs: UPLOAD_MS };
  return (
    <>
      <TextInput
        type="file"
        label={t.file}
        description={t.hint}
        styles={{ input: { height: 'auto', padding: 8 } }}
        onChange={({ target }) => setFile(target.files?.[0])}
      />
      {error && <DetailedFailure error={error} />}
      <Button
        disabled={!file}
        loading={isBusy}
        onClick={() => send('POST', '/setup/restore', file, options)}
      >
        {t.restore}
      </Button>
    </>
  );
}

export function RestoreOffer({ token }: { token: string }) {
  const t = useWords(WORDS);
  return (
    <DialogButton label={t.offer} title={t.title} variant="subtle" mr="auto" px={4}>
      {() => <Upload token={token} />}
    </DialogButton>
  );
}
