import {
  InputBase,
  type InputBaseProps,
  NativeSelect,
  type NativeSelectProps,
  TextInput,
  type TextInputProps,
} from '@mantine/core';
import { type ComponentProps, createContext, use } from 'react';
import { t } from '../i18n/messages.ts';
import type { Choice } from './choices.ts';
import { FaultContext } from './form.tsx';

/** `name` is the field's path in the request's body, by which a refusal finds it. */
type Named<Props> = Omit<Props, 'defaultValue'> & {
  name: string;
  /** In an `EditForm`, the record's own value unless this is given. */
  defaultValue?: string | number | null | undefined;
};

/** The record that a form edits, and what others have meanwhile stored in its fields, by name. */
export const EditContext = createContext<Record<'shown' | 'clashes', Record<string, unknown>>>({
  shown: {},
  clashes: {},
});

function useField({ name, defaultValue }: Named<unknown>, choices: Choice[] = []) {
  const fault = use(FaultContext);
  const { shown, clashes } = use(EditContext);
  const theirs = String(clashes[name] ?? '');
  const value = choices.find((choice) => choice.value === theirs)?.label ?? theirs;
  const clash = name in clashes && (value ? t('common:changedTo', { value }) : t('common:cleared'));
  const error = fault?.name === name ? fault.text : clash;
  return { error, defaultValue: defaultValue ?? shown[name]?.toString(), 'data-explains': true };
}

/** One line of any `type`: text, date, email, password. */
export function Field(props: Named<TextInputProps>) {
  return <TextInput autoComplete="off" {...props} {...useField(props)} />;
}

export const NumberField = (props: Named<TextInputProps>) => <Field type="number" {...props} />;

export function LongField(props: Named<InputBaseProps & ComponentProps<'textarea'>>) {
  return (
    <InputBase
      component="textarea"
      multiline
      rows={3}
      styles={{ input: { resize: 'vertical' } }}
      {...props}
      {...useField(props)}
    />
  );
}

export function ChoiceField(props: Named<NativeSelectProps & { data: Choice[] }>) {
  return <NativeSelect {...props} {...useField(props, props.data)} />;
}
