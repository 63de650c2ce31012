import { Button, Group, NativeSelect, Text } from '@mantine/core';
import type { Accepted } from '../../../../src/catalogue/intake/accepting.ts';
import type { Entry } from '../../../../src/catalogue/intake/entry.ts';
import { useWrite } from '../../api/writes.ts';
import { useExplain } from '../../language/errors.ts';
import { dotted, titleOf } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { DialogButton } from '../../parts/dialog-button.tsx';
import { Tag } from '../../parts/tag.tsx';
import { useFailureToast } from '../../parts/toasts.tsx';
import { TitleLine } from '../books/title-line.tsx';
import { LISTS } from '../books/words/lists.ts';
import { STAFF } from '../words.ts';
import { EntryForm } from './entry-form.tsx';
import classes from './intake.module.css';
import { lookUp, lookups } from './lookups.ts';
import { WORDS } from './words.ts';

export type OnAccepted = (result: { items: Accepted[] }) => void;

export const isComplete = ({ titleId, title }: Entry) => titleId !== null || title !== null;

function Finding({ entry, isSought }: { entry: Entry; isSought: boolean }) {
  const t = useWords(WORDS);
  if (isSought) return <Tag tone="info">{t.lookingUp}</Tag>;
  if (entry.titleId) return <Tag tone="info">{t.known}</Tag>;
  if (entry.title) return entry.source && <Tag tone="good">{t.sources[entry.source]}</Tag>;
  if (entry.choices.length > 1) return null;
  return <Tag tone="warn">{entry.status === 'not-found' ? t.notFound : t.needsTitle}</Tag>;
}

/** The volumes of a set can share one ISBN. */
function VolumeChoice({ entry: { id, titleId, choices } }: { entry: Entry }) {
  const t = useWords(WORDS);
  const { send } = useWrite({ onError: useFailureToast() });
  return (
    <NativeSelect
      size="xs"
      aria-label={t.whichVolume}
      data={[
        { value: '', label: t.whichVolume },
        ...choices.map((title) => ({ value: String(title.id), label: titleOf(title) })),
      ]}
      value={titleId ?? ''}
      onChange={({ target }) =>
        send('PATCH', `/intake/${id}`, { titleId: Number(target.value) || null })
      }
    />
  );
}

export function EntryRow({ entry, onAccepted }: { entry: Entry; onAccepted: OnAccepted }) {
  const t = useWords(WORDS);
  const { edit } = useWords(STAFF);
  const { copyCount } = useWords(LISTS);
  const explain = useExplain();
  const { id, isbn, choices } = entry;
  const lookup = lookups.useValue()[id];
  const isReady = isComplete(entry);
  const book = choices.find((title) => title.id === entry.titleId) ?? {
    ...entry,
    title: entry.title ?? `ISBN ${isbn}`,
  };
  const mayLookUp = !isReady && isbn && choices.length === 0 && lookup !== 'busy';
  return (
    <li className={classes.entry}>
      <TitleLine book={book} titleId={entry.titleId}>
        <Text size="sm">
          {dotted(
            copyCount(entry.copies),
            isReady && isbn,
            entry.callNumber,
            entry.location,
            entry.type,
            entry.barcodes.join(', '),
          )}
        </Text>
        {lookup instanceof Error && !isReady && (
          <Text size="sm" c="var(--warn)">
            {explain(lookup)}
          </Text>
        )}
      </TitleLine>
      <Group gap="xs">
        <Finding entry={entry} isSought={lookup === 'busy'} />
        {choices.length > 1 && <VolumeChoice entry={entry} />}
        {mayLookUp && (
          <Button size="xs" variant="default" onClick={() => lookUp(id)}>
            {t.lookUp}
          </Button>
        )}
        <DialogButton size="xs" label={isReady ? edit : t.typeDetails} title={t.entry} isWide>
          {(close) => <EntryForm entry={entry} onClose={close} />}
        </DialogButton>
        <Action size="xs" variant="default" request={['DELETE', `/intake/${id}`]}>
          {t.remove}
        </Action>
        {isReady && (
          <Action
            size="xs"
            variant="light"
            request={['POST', '/intake/accept', { ids: [id] }]}
            onDone={onAccepted}
          >
            {t.add}
          </Action>
        )}
      </Group>
    </li>
  );
}
