import { Button, type ButtonProps, Group, Stack } from '@mantine/core';
import { createContext, type ReactNode, use, useEffect, useRef } from 'react';
import type { Call } from '../api/calls.ts';
import { isUnsettled, useWrite } from '../api/writes.ts';
import { explain, fieldOf } from '../i18n/errors.ts';
import { t } from '../i18n/messages.ts';
import { DialogTitle } from './dialog.tsx';
import { useDraft } from './drafts.ts';
import { type Fields, readFields } from './form-values.ts';
import { Hint } from './hint.tsx';
import { Notice } from './notice.tsx';
import { writes } from './second-taps.ts';
import { toast } from './toasts.tsx';
import classes from './ui.module.css';

/** The field that the server refused, and why. */
export const FaultContext = createContext<{ name: string; text: string | undefined } | undefined>(
  undefined,
);

export interface FormProps<Result> {
  request: (fields: Fields) => Call<Result>;
  onDone?: (result: Result, form: HTMLFormElement) => unknown;
  onError?: (error: Error) => void;
  /** Shown briefly after success. */
  done?: string | ((result: Result) => string);
  submit?: string;
  submitLook?: ButtonProps;
  onCancel?: () => void;
  /** To an earlier step. Unlike Cancel, it keeps the draft. */
  onBack?: () => void;
  /** Names the form and its record. Typing then outlives the form, until it is saved or cancelled. */
  draft?: string | undefined;
  /** The record that the fields started from, which is kept with the draft. */
  basis?: Record<string, unknown>;
  onDiscard?: () => void;
  /** Own words for refusals that mean something particular here, by code. */
  refusals?: Record<string, string>;
  children?: ReactNode;
}

/** Sends its fields as one keyed write, and shows a refusal under the field at fault. */
export function Form<Result>({
  request,
  onDone,
  onError,
  done,
  onCancel,
  ...props
}: FormProps<Result>) {
  const form = useRef<HTMLFormElement>(null);
  const sent = useRef<Call<Result>>(undefined);
  const label = use(DialogTitle) ?? props.submit ?? t('common:save');
  const { send, isBusy, error } = useWrite(onError, label);
  const draft = useDraft(form, props.draft, props.basis);
  function cancel() {
    draft.drop();
    onCancel?.();
  }
  function discard() {
    draft.drop();
    form.current?.reset();
    props.onDiscard?.();
  }
  function finish(result: Result) {
    draft.drop();
    if (done) toast(typeof done === 'string' ? done : done(result));
    return onDone?.(result, form.current as HTMLFormElement);
  }
  // While the outcome is unknown, the fields are locked and only the same request can go again.
  const isLocked = isUnsettled(error);
  const name = fieldOf(error) ?? '';
  const control = form.current?.elements.namedItem(name);
  const faulty =
    control instanceof HTMLElement && 'explains' in control.dataset ? control : undefined;
  useEffect(() => {
    if (error) faulty?.focus();
  }, [error, faulty]);
  const complaint =
    error &&
    (props.refusals?.[(error as { code?: string } | undefined)?.code ?? ''] ?? explain(error));

  return (
    <form
      ref={form}
      onInput={draft.keep}
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        if (isBusy) return;
        if (!isLocked) sent.current = request(readFields(event.currentTarget));
        const retry = isLocked && { key: error.key, triedAt: error.triedAt };
        void send({ ...(sent.current as Call<Result>), ...retry }, finish);
      }}
    >
      <Stack>
        {draft.isRestored && !isLocked && (
          <Group gap="xs">
            <Hint>{t('common:draftRestored')}</Hint>
            <Button variant="subtle" size="compact-sm" onClick={discard}>
              {t('common:discardDraft')}
            </Button>
          </Group>
        )}
        <FaultContext value={faulty && { name, text: complaint }}>
          <fieldset className={classes.fields} disabled={isLocked}>
            {props.children}
          </fieldset>
        </FaultContext>
        {error && !faulty && <Notice tone="bad">{complaint}</Notice>}
        <Group justify="end" gap="xs">
          {props.onBack && (
            <Button variant="default" onClick={props.onBack}>
              {t('common:back')}
            </Button>
          )}
          {onCancel && (
            <Button variant="default" onClick={cancel}>
              {t('common:cancel')}
            </Button>
          )}
          <Button
            {...props.submitLook}
            type="submit"
            loading={isBusy}
            {...writes(undefined, isLocked)}
          >
            {isLocked ? t('common:tryAgain') : (props.submit ?? t('common:save'))}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
