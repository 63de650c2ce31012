import { Button } from '@mantine/core';
import { useState } from 'react';
import type { ErrorCode } from '../../../../shared/errors/codes.ts';
import { isRefusal } from '../../api/client.ts';
import { useWrite } from '../../api/writes.ts';
import { useExplain } from '../../i18n/errors.ts';
import { t } from '../../i18n/messages.ts';
import { once } from '../../ui/clicks.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Form } from '../../ui/form.tsx';
import { Notice } from '../../ui/notice.tsx';
import { toast } from '../../ui/toasts.tsx';
import { refusalFor } from './obstacles.tsx';

interface Props<Result> {
  path: string;
  body?: object;
  label: string;
  onDone: (result: Result) => void;
}

/** A button for what the rules may refuse. Where staff may overrule them, it shows why and asks. */
export function Overridable<Result>({ path, body = {}, label, onDone }: Props<Result>) {
  const explain = useExplain();
  const [reasons, setReasons] = useState<ErrorCode[]>();
  const close = () => setReasons(undefined);
  const { send, isBusy } = useWrite({
    onDone,
    onError(error) {
      if (isRefusal(error) && error.problem?.overridable)
        setReasons(error.problem.reasons as ErrorCode[]);
      else toast(explain(error), 'bad');
    },
  });
  return (
    <>
      <Button
        size="xs"
        variant="default"
        loading={isBusy}
        onClick={once(() => send('POST', path, body))}
      >
        {label}
      </Button>
      {reasons && (
        <Dialog title={label} onClose={close}>
          <Form<Result>
            request={() => ['POST', path, { ...body, override: reasons }]}
            submit={t('common:anyway')}
            onCancel={close}
            onDone={(result) => {
              close();
              onDone(result);
            }}
          >
            {reasons.map((code) => (
              <Notice key={code} tone="warn">
                {explain(refusalFor(code))}
              </Notice>
            ))}
          </Form>
        </Dialog>
      )}
    </>
  );
}
