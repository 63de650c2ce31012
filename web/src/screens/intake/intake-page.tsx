import { IconScan } from '@tabler/icons-react';
import { useState } from 'react';
import { get, post } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { may, useSession } from '../../api/session.ts';
import { AddingFrame } from '../../components/books/adding-frame.ts';
import { labelsAddedOn, labelsOf, MAX_CHOSEN } from '../../components/books/label-links.ts';
import { useFormat } from '../../i18n/format.ts';
import { t, texts } from '../../i18n/messages.ts';
import { Action } from '../../ui/action.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Failure } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel } from '../../ui/page.tsx';
import { Paged } from '../../ui/paged.tsx';
import { EntryRow, isComplete, type OnAccepted } from './entry-row.tsx';
import classes from './intake.module.css';
import { LookupSettings } from './lookup-settings.tsx';
import { Scanner } from './scanner.tsx';

/** As many as the server accepts at once. The button then offers the rest. */
const MAX_ACCEPTED = 200;

function AddAll({
  onAccepted,
  onError,
}: {
  onAccepted: OnAccepted;
  onError: (error: Error) => void;
}) {
  const ready =
    useRead(get('/intake', { limit: MAX_ACCEPTED })).data?.items.filter(isComplete) ?? [];
  if (ready.length === 0) return null;
  return (
    <Action
      request={post('/intake/accept', { ids: ready.map(({ id }) => id) })}
      onDone={onAccepted}
      onError={onError}
    >
      {t('intake:addAll', { count: ready.reduce((sum, { copies }) => sum + copies, 0) })}
    </Action>
  );
}

export default function IntakePage() {
  const { today } = useFormat();
  const [bookIds, setBookIds] = useState<number[]>([]);
  const [failure, setFailure] = useState<Error>();
  const remember: OnAccepted = ({ items }) => {
    setFailure(undefined);
    setBookIds((earlier) => [...earlier, ...items.flatMap((item) => item.bookIds)]);
  };
  const settings = may(useSession(), 'admin') && (
    <DialogButton label={t('intake:settings')}>
      {(close) => <LookupSettings onClose={close} />}
    </DialogButton>
  );
  return (
    <AddingFrame actions={settings}>
      <Scanner />
      {failure && <Failure error={failure} />}
      {bookIds.length > 0 && (
        <Notice
          tone="good"
          action={
            <ButtonLink
              size="xs"
              to={bookIds.length > MAX_CHOSEN ? labelsAddedOn(today()) : labelsOf(bookIds)}
            >
              {t('books:printLabels')}
            </ButtonLink>
          }
        >
          {t('intake:added', { count: bookIds.length })}
        </Notice>
      )}
      <Panel
        title={t('intake:list')}
        hint={t('intake:listHint')}
        actions={<AddAll onAccepted={remember} onError={setFailure} />}
      >
        <Paged
          list={get('/intake')}
          empty={<Empty icon={IconScan} {...texts('intake:nothingScanned')} />}
        >
          {(entries) => (
            <ul className={classes.entries}>
              {entries.map((entry) => (
                <EntryRow key={entry.id} entry={entry} onAccepted={remember} />
              ))}
            </ul>
          )}
        </Paged>
      </Panel>
    </AddingFrame>
  );
}
