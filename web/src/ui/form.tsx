import { Button, type ButtonProps, Group, Stack } from '@mantine/core';
import { createContext, type ReactNode, useEffect, useRef } from 'react';
import { isUnsettled, useWrite, type WriteRequest } from '../api/writes.ts';
import { explainField, fieldOf, useExplain } from '../i18n/errors.ts';
import { currentLanguage } from '../i18n/language.ts';
import { t } from '../i18n/messages.ts';
import { isRepeatClick } from './clicks.ts';
import { Notice } from './notice.tsx';
import { codeToStore } from './scanner/typed-code.ts';
import { toast } from './toasts.tsx';
import classes from './ui.module.css';

/** The field that the server refused, and why. */
export const FaultContext = createContext<{ name: string; text: string } | undefined>(undefined);

/** A form's fields by name. Blank is null, which the server takes as "none". */
function readFields(form: HTMLFormElement) {
  const data = new FormData(form);
  const raw = (name: string) => String(data.get(name) ?? '');
  const text = (name: string) => raw(name).trim() || null;
  const wasStored = (name: string) =>
    raw(name) === (form.elements.namedItem(name) as HTMLInputElement | null)?.defaultValue;
  return {
    /** As typed, for passwords. */
    raw,
    text,
    /** A barcode or a card. One that the field came with is not taken for a scan. */
    code: (name: string) => (wasStored(name) ? text(name) : codeToStore(raw(name).trim()) || null),
    number: (name: string) => (text(name) === null ? null : Number(text(name))),
    checked: (name: string) => data.has(name),
    all: (name: string) => data.getAll(name).map(String),
  };
}

export type Fields = ReturnType<typeof readFields>;

interface Props<Result> {
  request: (fields: Fields) => WriteRequest;
  onDone?: (result: Result, form: HTMLFormElement) => unknown;
  onError?: (error: Error) => void;
  /** Shown briefly after success. */
  done?: string;
  submit?: string;
  submitLook?: ButtonProps;
  onCancel?: () => void;
  cancel?: string;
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
}: Props<Result>) {
  const language = currentLanguage();
  const explain = useExplain();
  const form = useRef<HTMLFormElement>(null);
  const sent = useRef<WriteRequest>(undefined);
  const { send, isBusy, error } = useWrite<Result>({
    onError,
    onDone(result) {
      if (done) toast(done);
      return onDone?.(result, form.current as HTMLFormElement);
    },
  });
  // While the outcome is unknown, the fields are locked and only the same request can go again.
  const isLocked = isUnsettled(error);
  const name = fieldOf(error) ?? '';
  const control = form.current?.elements.namedItem(name);
  const faulty =
    control instanceof HTMLElement && 'explains' in control.dataset ? control : undefined;
  useEffect(() => {
    if (error) faulty?.focus();
  }, [error, faulty]);
  const ownWords = props.refusals?.[(error as { code?: string } | undefined)?.code ?? ''];

  return (
    <form
      ref={form}
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        if (isBusy) return;
        if (!isLocked) sent.current = request(readFields(event.currentTarget));
        void send(...(sent.current as WriteRequest));
      }}
    >
      <Stack>
        <FaultContext value={faulty && { name, text: ownWords ?? explainField(error, language) }}>
          <fieldset className={classes.fields} disabled={isLocked}>
            {props.children}
          </fieldset>
        </FaultContext>
        {error && !faulty && <Notice tone="bad">{ownWords ?? explain(error)}</Notice>}
        <Group justify="end" gap="xs">
          {onCancel && (
            <Button variant="default" onClick={onCancel}>
              {props.cancel ?? t('common:cancel')}
            </Button>
          )}
          <Button
            {...props.submitLook}
            type="submit"
            loading={isBusy}
            onClick={(event) => isRepeatClick(event) && event.preventDefault()}
          >
            {isLocked ? t('common:tryAgain') : (props.submit ?? t('common:save'))}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
