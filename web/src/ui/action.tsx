import { Button, type ButtonProps, Text } from '@mantine/core';
import { createContext, type ReactNode, use, useState } from 'react';
import type { Call } from '../api/calls.ts';
import { useIsRetry, useWrite } from '../api/writes.ts';
import { dotted } from '../i18n/names.ts';
import { Dialog } from './dialog.tsx';
import { Form } from './form.tsx';
import { writes } from './second-taps.ts';
import { toast, toastFailure } from './toasts.tsx';

/** What the buttons of a row act on, for naming a write whose answer is lost. */
export const ActionSubject = createContext<string | undefined>(undefined);

export type ActionLook = ButtonProps & { 'aria-label'?: string };

export interface ActionProps<Result> extends ActionLook {
  request: Call<Result>;
  /** Shown briefly after success. */
  done?: string | ((result: Result) => string);
  onDone?: (result: Result) => unknown;
  /** Shows a failure some other way than as a toast. */
  onError?: (error: Error) => void;
  /** Asks first, in a dialog whose button repeats this one's text. */
  confirm?: { title: string; text: ReactNode } | undefined;
  children: string;
}

/** A button that makes one keyed write, however often it is clicked. */
export function Action<Result>({
  request,
  done,
  onDone,
  onError,
  confirm,
  ...look
}: ActionProps<Result>) {
  const [isAsking, setAsking] = useState(false);
  const stopAsking = () => setAsking(false);
  function finish(result: Result) {
    stopAsking();
    if (done) toast(typeof done === 'string' ? done : done(result));
    return onDone?.(result);
  }
  const label = dotted(look.children, use(ActionSubject));
  const { send, isBusy } = useWrite(onError ?? toastFailure, label);
  const isRetry = useIsRetry(request);
  const act = () => (confirm ? setAsking(true) : send(request, finish));

  return (
    <>
      <Button {...look} loading={isBusy} {...writes(act, isRetry)} />
      {confirm && isAsking && (
        <Dialog title={confirm.title} onClose={stopAsking}>
          <Form
            request={() => request}
            onDone={finish}
            onCancel={stopAsking}
            submit={look.children}
            submitLook={{ color: look.color }}
          >
            <Text component="div">{confirm.text}</Text>
          </Form>
        </Dialog>
      )}
    </>
  );
}
