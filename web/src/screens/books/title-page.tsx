import { Box, Group } from '@mantine/core';
import { IconBook } from '@tabler/icons-react';
import { useLocation, useParams } from 'wouter';
import type { Book } from '../../../../shared/api/books.ts';
import type { TitleDetail } from '../../../../shared/api/titles.ts';
import { get, patch, remove } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { EditionFields, NameFields, readTitle } from '../../components/books/book-fields.tsx';
import { CopyTable } from '../../components/books/copy-table.tsx';
import { HoldTable } from '../../components/loans/hold-table.tsx';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { titleOf } from '../../i18n/names.ts';
import { Action } from '../../ui/action.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { EditForm } from '../../ui/edit-form.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Facts } from '../../ui/facts.tsx';
import { LongField } from '../../ui/fields.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Page, Panel } from '../../ui/page.tsx';
import { AddCopies } from './add-copies.tsx';
import { CoverEditor } from './cover-editor.tsx';

interface Props {
  title: TitleDetail;
}

function EditTitle({ title }: Props) {
  return (
    <DialogButton label={t('staff:edit')} title={t('book-details:editTitle')} isWide>
      {(close) => (
        <EditForm
          stored={title}
          request={(fields) =>
            patch(`/titles/${title.id}`, {
              ...readTitle(fields),
              originalScript: fields.text('originalScript'),
            })
          }
          onClose={close}
        >
          {(shown) => (
            <>
              <NameFields values={shown} />
              <EditionFields values={shown} />
              <LongField
                name="originalScript"
                label={t('book-fields:originalScript')}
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
  const { languageName, dayOf } = useFormat();
  return (
    <Panel title={t('book-details:details')} actions={<EditTitle title={title} />}>
      <Group align="start" gap="xl">
        <CoverEditor title={title} />
        <Box flex="1 1 240px" miw={0}>
          <Facts
            facts={[
              [t('book-fields:author'), title.author],
              [t('book-fields:originalScript'), title.originalScript],
              [t('book-fields:publisher'), title.publisher],
              [t('book-fields:year'), title.year],
              [t('book-fields:isbn'), title.isbn],
              [t('book-fields:language'), title.language && languageName(title.language)],
              [t('book-fields:subjects'), title.subjects],
              [t('book-details:added'), dayOf(title.createdAt)],
            ]}
          />
        </Box>
      </Group>
    </Panel>
  );
}

function Copies({ title: { id, books } }: Props) {
  const { dayWithWeekday } = useFormat();
  function dueNote(book: Book) {
    const dueOn = books.find((copy) => copy.id === book.id)?.dueOn;
    return dueOn && t('common:due', { day: dayWithWeekday(dueOn) });
  }
  const actions = (
    <>
      {books.length > 0 && (
        <ButtonLink variant="default" to={`/labels?titleId=${id}`}>
          {t('books:printLabels')}
        </ButtonLink>
      )}
      <AddCopies variant="filled" titleId={id} like={books.at(-1)} />
    </>
  );
  return (
    <Panel title={t('books:copies')} actions={actions}>
      <CopyTable
        query={{ titleId: id }}
        empty={
          <Empty
            icon={IconBook}
            title={t('book-details:noCopies')}
            hint={t('book-details:noCopiesHint')}
          />
        }
        column={{ heading: t('book-fields:type'), cell: ({ type }) => type }}
        note={dueNote}
      />
    </Panel>
  );
}

function Record({ title }: Props) {
  const [, navigate] = useLocation();
  const isWanted = title.holds > 0 || title.books.some(({ status }) => status === 'on-hold-shelf');
  return (
    <Page
      title={titleOf(title)}
      back={{ to: '/titles', label: t('books:books') }}
      actions={
        <ButtonLink variant="default" to={`/catalogue/${title.id}`}>
          {t('book-details:readersView')}
        </ButtonLink>
      }
    >
      <Details title={title} />
      <Copies title={title} />
      {isWanted && (
        <Panel title={t('book-details:holds')}>
          <HoldTable label={t('book-details:holds')} query={{ titleId: title.id }} empty={null} />
        </Panel>
      )}
      <Group>
        <Action
          variant="subtle"
          color="red"
          request={remove(`/titles/${title.id}`)}
          confirm={{
            title: t('book-details:deleteTitle'),
            text: t('book-details:deleteTitleText', { count: title.books.length }),
          }}
          done={t('book-details:deleted')}
          onDone={() => navigate('/titles', { replace: true })}
        >
          {t('book-details:deleteTitle')}
        </Action>
      </Group>
    </Page>
  );
}

export default function TitlePage() {
  const read = useRead(get(`/titles/${Number(useParams().id)}`));
  return <Loaded read={read}>{(title) => <Record key={title.id} title={title} />}</Loaded>;
}
