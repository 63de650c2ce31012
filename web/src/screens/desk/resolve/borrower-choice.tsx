import { Button, Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedState } from '@mantine/hooks';
import { get } from '../../../api/calls.ts';
import { useRead } from '../../../api/reads.ts';
import { t } from '../../../i18n/messages.ts';
import { classOf, dotted } from '../../../i18n/names.ts';
import { Dialog } from '../../../ui/dialog.tsx';
import { TYPING_PAUSE_MS } from '../../../ui/search-box.tsx';
import { writes } from '../../../ui/second-taps.ts';

const MAX_CHOICES = 8;

export function BorrowerChoice({
  onPick,
  onClose,
}: {
  onPick: (card: string) => unknown;
  onClose: () => void;
}) {
  const [typed, setTyped] = useDebouncedState('', TYPING_PAUSE_MS);
  const found = useRead(typed ? get('/desk/members', { q: typed, limit: MAX_CHOICES }) : null).data;
  function pick(card: string) {
    onClose();
    return onPick(card);
  }
  return (
    <Dialog title={t('resolve:pickBorrower')} onClose={onClose}>
      <Stack gap="xs">
        <TextInput
          data-autofocus
          label={t('resolve:nameOrCard')}
          onChange={({ target }) => setTyped(target.value.trim())}
        />
        {found?.items.length === 0 && <Text c="dimmed">{t('desk:noMatch')}</Text>}
        {found?.items.map((member) => (
          <Button
            key={member.id}
            variant="default"
            className="wrapping-button"
            {...writes(() => pick(member.card))}
          >
            {dotted(member.name, classOf(member), member.card)}
          </Button>
        ))}
      </Stack>
    </Dialog>
  );
}
