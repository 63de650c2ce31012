import { Text } from '@mantine/core';
import type { Loan } from '../../../../shared/api/loans.ts';
import { get, post } from '../../api/calls.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { dotted, titleOf } from '../../i18n/names.ts';
import type { ActionLook } from '../../ui/action.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { LongField } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { Paged } from '../../ui/paged.tsx';
import classes from './notes.module.css';

function Notes({ loan }: { loan: Loan }) {
  const { instant } = useFormat();
  const path = `/loans/${loan.id}/notes` as const;
  return (
    <>
      <Paged list={get(path)} empty={<Text c="dimmed">{t('reader:noNotes')}</Text>}>
        {(notes) =>
          notes.map(({ id, text, createdAt, authorId }) => (
            <div key={id} className={classes.note}>
              {text}
              <Text size="xs" c="dimmed">
                {dotted(authorId !== loan.memberId && t('reader:fromLibrary'), instant(createdAt))}
              </Text>
            </div>
          ))
        }
      </Paged>
      <Form
        request={({ raw }) => post(path, { text: raw('text') })}
        onDone={(_created, form) => form.reset()}
        submit={t('reader:addNote')}
        draft={path}
      >
        <LongField
          name="text"
          label={t('reader:newNote')}
          size="md"
          required
          withAsterisk={false}
        />
      </Form>
    </>
  );
}

export function NotesButton({ loan, ...look }: { loan: Loan } & ActionLook) {
  return (
    <DialogButton px="xs" {...look} label={t('reader:notes')} title={titleOf(loan)}>
      {() => <Notes loan={loan} />}
    </DialogButton>
  );
}
