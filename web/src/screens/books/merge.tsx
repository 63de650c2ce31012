import { Checkbox, Group, Radio, Stack } from '@mantine/core';
import { useState } from 'react';
import { get, post } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { editionOf } from '../../components/books/title-line.tsx';
import { t } from '../../i18n/messages.ts';
import { dotted, titleOf } from '../../i18n/names.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';
import { Hint } from '../../ui/hint.tsx';
import { Loaded } from '../../ui/loaded.tsx';

function Candidate({ id }: { id: number }) {
  return (
    <Loaded read={useRead(get(`/titles/${id}`))}>
      {(title) => (
        <Radio
          value={String(id)}
          label={titleOf(title)}
          description={dotted(title.author, editionOf(title))}
        />
      )}
    </Loaded>
  );
}

interface Props {
  ids: number[];
  onDone?: () => void;
}

function MergeForm({ ids, onDone, onClose }: Props & { onClose: () => void }) {
  const [kept, setKept] = useState(ids[0] as number);
  const [leftOut, setLeftOut] = useState<number[]>([]);
  const titleIds = ids.filter((id) => id !== kept && !leftOut.includes(id));
  const leaveOut = (id: number, isOut: boolean) =>
    setLeftOut(isOut ? [...leftOut, id] : leftOut.filter((other) => other !== id));
  return (
    <Form
      request={() => post(`/titles/${kept}/merge`, { titleIds })}
      submit={t('books:merge')}
      submitLook={{ disabled: titleIds.length === 0 }}
      done={t('books:merged')}
      onCancel={onClose}
      onDone={() => {
        onClose();
        onDone?.();
      }}
    >
      <Radio.Group
        label={t('books:keep')}
        value={String(kept)}
        onChange={(id) => setKept(Number(id))}
      >
        <Stack gap="sm" mt="xs">
          {ids.map((id) => (
            <Group key={id} justify="space-between" align="start" wrap="nowrap">
              <Candidate id={id} />
              {ids.length > 2 && id !== kept && (
                <Checkbox
                  flex="none"
                  label={t('books:leaveOut')}
                  checked={leftOut.includes(id)}
                  onChange={({ target }) => leaveOut(id, target.checked)}
                />
              )}
            </Group>
          ))}
        </Stack>
      </Radio.Group>
      <Hint>{t('books:mergeHint')}</Hint>
    </Form>
  );
}

/** The first of the titles is offered as the one that stays. */
export function Merge(props: Props) {
  if (props.ids.length < 2) return <Hint>{t('books:needsTwo')}</Hint>;
  return (
    <DialogButton size="xs" label={t('books:mergeTitles')} isWide>
      {(close) => <MergeForm {...props} onClose={close} />}
    </DialogButton>
  );
}
