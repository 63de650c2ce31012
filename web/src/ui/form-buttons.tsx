import { t } from '../i18n/messages.ts';
import { DialogButton, type DialogButtonProps } from './dialog-button.tsx';
import { EditForm, type EditProps } from './edit-form.tsx';
import { Form, type FormProps } from './form.tsx';

type Props<Result> = DialogButtonProps &
  Pick<
    FormProps<Result>,
    'request' | 'submit' | 'done' | 'onDone' | 'refusals' | 'draft' | 'children'
  >;

/** Opens a form in a dialog, which closes once the write has succeeded. */
export function FormButton<Result>(props: Props<Result>) {
  const { request, submit, done, onDone, refusals, draft, children, ...button } = props;
  return (
    <DialogButton {...button}>
      {(close) => (
        <Form
          key={draft}
          {...{ request, submit, done, refusals, draft }}
          onCancel={close}
          onDone={(result, form) => {
            close();
            return onDone?.(result, form);
          }}
        >
          {children}
        </Form>
      )}
    </DialogButton>
  );
}

/** Opens a stored record's fields in a dialog. */
export function EditButton<Stored extends Record<string, unknown>>(
  props: Partial<DialogButtonProps> & Omit<EditProps<Stored>, 'onClose'>,
) {
  const { stored, draft, request, children, ...button } = props;
  return (
    <DialogButton label={t('staff:edit')} isWide {...button}>
      {(close) => (
        <EditForm key={draft} stored={stored} draft={draft} request={request} onClose={close}>
          {children}
        </EditForm>
      )}
    </DialogButton>
  );
}
