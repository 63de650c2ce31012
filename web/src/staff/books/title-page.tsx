import { Box, Group } from '@mantine/core';
import { IconBook } from '@tabler/icons-react';
import { useLocation, useParams } from 'wouter';
import type { Book } from '../../../../src/catalogue/book.ts';
import type { TitleDetail } from '../../../../src/catalogue/title.ts';
import { useRead } from '../../api/reads.ts';
import { COMMON } from '../../language/common.ts';
import { useFormat } from '../../language/format.ts';
import { titleOf } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { DialogButton } from '../../parts/dialog-button.tsx';
import { EditForm } from '../../parts/edit-form.tsx';
import { Empty } from '../../parts/empty.tsx';
import { Facts } from '../../parts/facts.tsx';
import { LongField } from '../../parts/fields.tsx';
import { ButtonLink } from '../../parts/links.tsx';
import { Loaded } from '../../parts/loaded.tsx';
import { Page, Panel } from '../../parts/page.tsx';
import { HoldTable } from '../loans/hold-table.tsx';
import { STAFF } from '../words.ts';
import { AddCopies } from './add-copies.tsx';
import { EditionFields, NameFields, readTitle } from './book-fields.tsx';
import { CopyTable } from './copy-table.tsx';
import { CoverEditor } from './cover-editor.tsx';

import { DETAILS } from './words/details.ts';
import { BOOK_FIELDS } from './words/fields.ts';
import { LISTS } from './words/lists.ts';

interface Props {
  title: TitleDetail;
}

function EditTitle({ title }: Props) {
  const t = useWords(DETAILS);
  const names = useWords(BOOK_FIELDS);
  return (
    <DialogButton label={useWords(STAFF).edit} title={t.editTitle} isWide>
      {(close) => (
        <EditForm
          path={`/titles/${title.id}`}
          stored={title}
          read={(fields) => ({
            ...readTitle(fields),
            originalScript: fields.text('originalScript'),
          })}
          onClose={close}
        >
          {(shown) => (
            <>
              <NameFields values={shown} />
              <EditionFields values={shown} />
              <LongField
                name="originalScript"
                label={names.originalScript}
                defaultValue={shown.originalScript}
                rows={2}
              />
            </>
          )}
        </EditForm>
      )}
    </DialogButton>
  );
}

function Details({ title }: Props) {
  const t = useWords(DETAILS);
  const names = useWords(BOOK_FIELDS);
  const { languageName, dayOf } = useFormat();
  return (
    <Panel title={t.details} actions={<EditTitle title={title} />}>
      <Group align="start" gap="xl">
        <CoverEditor title={title} />
        <Box flex="1 1 240px" miw={0}>
          <Facts
            facts={[
              [names.author, title.author],
              [names.originalScript, title.originalScript],
              [names.publisher, title.publisher],
              [names.year, title.year],
              [names.isbn, title.isbn],
              [names.language, title.language && languageName(title.language)],
              [names.subjects, title.subjects],
              [t.added, dayOf(title.createdAt)],
            ]}
          />
        </Box>
      </Group>
    </Panel>
  );
}

function Copies({ title: { id, books } }: Props) {
  const t = useWords(DETAILS);
  const lists = useWords(LISTS);
  const names = useWords(BOOK_FIELDS);
  const { due } = useWords(COMMON);
  const { dayWithWeekday } = useFormat();
  function dueNote(book: Book) {
    const dueOn = books.find((copy) => copy.id === book.id)?.dueOn;
    return dueOn && due(dayWithWeekday(dueOn));
  }
  const actions = (
    <>
      {books.length > 0 && (
        <ButtonLink variant="default" to={`/labels?titleId=${id}`}>
          {lists.printLabels}
        </ButtonLink>
      )}
      <AddCopies variant="filled" titleId={id} like={books.at(-1)} />
    </>
  );
  return (
    <Panel title={lists.copies} actions={actions}>
      <CopyTable
        query={{ titleId: id }}
        empty={<Empty icon={IconBook} title={t.noCopies} hint={t.noCopiesHint} />}
        column={{ heading: names.type, cell: ({ type }) => type }}
        note={dueNote}
      />
    </Panel>
  );
}

function Record({ title }: Props) {
  const t = useWords(DETAILS);
  const lists = useWords(LISTS);
  const [, navigate] = useLocation();
  const isWanted = title.holds > 0 || title.books.some(({ status }) => status === 'on-hold-shelf');
  return (
    <Page
      title={titleOf(title)}
      back={{ to: '/titles', label: lists.books }}
      actions={
        <ButtonLink variant="default" to={`/catalogue/${title.id}`}>
          {t.readersView}
        </ButtonLink>
      }
    >
      <Details title={title} />
      <Copies title={title} />
      {isWanted && (
        <Panel title={t.holds}>
          <HoldTable label={t.holds} query={{ titleId: title.id }} empty={null} />
        </Panel>
      )}
      <Group>
        <Action
          variant="subtle"
          color="red"
          request={['DELETE', `/titles/${title.id}`]}
          confirm={{ title: t.deleteTitle, text: t.deleteTitleText(title.books.length) }}
          done={t.deleted}
          onDone={() => navigate('/titles', { replace: true })}
        >
          {t.deleteTitle}
        </Action>
      </Group>
    </Page>
  );
}

export default function TitlePage() {
  const read = useRead<TitleDetail>(`/titles/${useParams().id}`);
  return <Loaded read={read}>{(title) => <Record key={title.id} title={title} />}</Loaded>;
}
