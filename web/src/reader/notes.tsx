import { Text } from '@mantine/core';
import type { Loan } from '../../../src/circulation/loans/loan.ts';
import type { Note } from '../../../src/circulation/loans/note-routes.ts';
import type { Shape } from '../api/reads.ts';
import { useFormat } from '../language/format.ts';
import { dotted, titleOf } from '../language/names.ts';
import { useWords } from '../language/words.ts';
import type { ActionLook } from '../parts/action.tsx';
import { DialogButton } from '../parts/dialog-button.tsx';
import { LongField } from '../parts/fields.tsx';
import { Form } from '../parts/form.tsx';
import { Paged } from '../parts/paged.tsx';
import classes from './reader.module.css';
import { WORDS } from './words.ts';

function Notes({ loan }: { loan: Loan }) {
  const t = useWords(WORDS);
  const { instant } = useFormat();
  const path = `/loans/${loan.id}/notes`;
  return (
    <>
      <Paged<Shape<typeof Note>> path={path} empty={<Text c="dimmed">{t.noNotes}</Text>}>
        {(notes) =>
          notes.map(({ id, text, createdAt, authorId }) => (
            <div key={id} className={classes.note}>
              {text}
              <Text size="xs" c="dimmed">
                {dotted(authorId !== loan.memberId && t.fromLibrary, instant(createdAt))}
              </Text>
            </div>
          ))
        }
      </Paged>
      <Form
        request={({ raw }) => ['POST', path, { text: raw('text') }]}
        onDone={(_created, form) => form.reset()}
        submit={t.addNote}
      >
        <LongField name="text" label={t.newNote} size="md" required withAsterisk={false} />
      </Form>
    </>
  );
}

export function NotesButton({ loan, ...look }: { loan: Loan } & ActionLook) {
  return (
    <DialogButton px="xs" {...look} label={useWords(WORDS).notes} title={titleOf(loan)}>
      {() => <Notes loan={loan} />}
    </DialogButton>
  );
}
