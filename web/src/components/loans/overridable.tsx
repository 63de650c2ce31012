import { Button } from '@mantine/core';
import { useState } from 'react';
import type { BodyOf } from '../../../../shared/api/types.ts';
import type { Call } from '../../api/calls.ts';
import { isRefusal } from '../../api/client.ts';
import { useIsRetry, useWrite } from '../../api/writes.ts';
import { explainRefusal } from '../../i18n/errors.ts';
import { t } from '../../i18n/messages.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Form } from '../../ui/form.tsx';
import { Notice } from '../../ui/notice.tsx';
import { writes } from '../../ui/second-taps.ts';
import { toastFailure } from '../../ui/toasts.tsx';

type Overrides = Extract<BodyOf<'POST /holds'>['override'], unknown[]>;

interface Props<Result> {
  /** Gets the rules to overrule, once staff have agreed to that. */
  request: (override?: Overrides) => Call<Result>;
  label: string;
  onDone: (result: Result) => void;
}

/** A button for what the rules may refuse. Where staff may overrule them, it shows why and asks. */
export function Overridable<Result>({ request, label, onDone }: Props<Result>) {
  const [reasons, setReasons] = useState<Overrides>();
  const close = () => setReasons(undefined);
  const { send, isBusy } = useWrite((error) => {
    if (isRefusal(error) && error.problem?.overridable)
      setReasons(error.problem.reasons as Overrides);
    else toastFailure(error);
  }, label);
  const isRetry = useIsRetry(request());
  return (
    <>
      <Button
        size="xs"
        variant="default"
        loading={isBusy}
        {...writes(() => send(request(), onDone), isRetry)}
      >
        {label}
      </Button>
      {reasons && (
        <Dialog title={label} onClose={close}>
          <Form
            request={() => request(reasons)}
            submit={t('common:anyway')}
            onCancel={close}
            onDone={(result) => {
              close();
              onDone(result);
            }}
          >
            {reasons.map((code) => (
              <Notice key={code} tone="warn">
                {explainRefusal({ code })}
              </Notice>
            ))}
          </Form>
        </Dialog>
      )}
    </>
  );
}
