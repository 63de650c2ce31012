import { IconScan } from '@tabler/icons-react';
import { useState } from 'react';
import type { Entry } from '../../../../src/catalogue/intake/entry.ts';
import { type ListPage, useRead } from '../../api/reads.ts';
import { may, useSession } from '../../api/session.ts';
import { useFormat } from '../../language/format.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { DetailedFailure } from '../../parts/detailed-failure.tsx';
import { DialogButton } from '../../parts/dialog-button.tsx';
import { Empty } from '../../parts/empty.tsx';
import { ButtonLink } from '../../parts/links.tsx';
import { Notice } from '../../parts/notice.tsx';
import { Panel } from '../../parts/page.tsx';
import { Paged } from '../../parts/paged.tsx';
import { AddingFrame } from '../books/adding-frame.tsx';
import { LISTS } from '../books/words/lists.ts';
import { labelsAddedOn, labelsOf, MAX_CHOSEN } from '../labels/addresses.ts';
import { EntryRow, isComplete, type OnAccepted } from './entry-row.tsx';
import classes from './intake.module.css';
import { LookupSettings } from './lookup-settings.tsx';
import { Scanner } from './scanner.tsx';
import { WORDS } from './words.ts';

/** As many as the server accepts at once. The button then offers the rest. */
const MAX_ACCEPTED = 200;

function AddAll({
  onAccepted,
  onError,
}: {
  onAccepted: OnAccepted;
  onError: (error: Error) => void;
}) {
  const t = useWords(WORDS);
  const ready =
    useRead<ListPage<Entry>>('/intake', { limit: MAX_ACCEPTED }).data?.items.filter(isComplete) ??
    [];
  if (ready.length === 0) return null;
  return (
    <Action
      request={['POST', '/intake/accept', { ids: ready.map(({ id }) => id) }]}
      onDone={onAccepted}
      onError={onError}
    >
      {t.addAll(ready.reduce((sum, { copies }) => sum + copies, 0))}
    </Action>
  );
}

export default function IntakePage() {
  const t = useWords(WORDS);
  const { printLabels } = useWords(LISTS);
  const { today } = useFormat();
  const [bookIds, setBookIds] = useState<number[]>([]);
  const [failure, setFailure] = useState<Error>();
  const remember: OnAccepted = ({ items }) => {
    setFailure(undefined);
    setBookIds((earlier) => [...earlier, ...items.flatMap((item) => item.bookIds)]);
  };
  const settings = may(useSession(), 'admin') && (
    <DialogButton label={t.settings}>{(close) => <LookupSettings onClose={close} />}</DialogButton>
  );
  return (
    <AddingFrame actions={settings}>
      <Scanner />
      {failure && <DetailedFailure error={failure} />}
      {bookIds.length > 0 && (
        <Notice
          tone="good"
          action={
            <ButtonLink
              size="xs"
              to={bookIds.length > MAX_CHOSEN ? labelsAddedOn(today()) : labelsOf(bookIds)}
            >
              {printLabels}
            </ButtonLink>
          }
        >
          {t.added(bookIds.length)}
        </Notice>
      )}
      <Panel
        title={t.list}
        hint={t.listHint}
        actions={<AddAll onAccepted={remember} onError={setFailure} />}
      >
        <Paged<Entry>
          path="/intake"
          empty={<Empty icon={IconScan} title={t.nothingScanned} hint={t.nothingScannedHint} />}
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
