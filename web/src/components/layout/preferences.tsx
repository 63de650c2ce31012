import {
  ActionIcon,
  Button,
  Group,
  NativeSelect,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { IconLanguage, IconMoon, IconSun } from '@tabler/icons-react';
import { useEffect, useState } from 'react';
import { post } from '../../api/calls.ts';
import { dataOf, queries, SESSION_KEY } from '../../api/client.ts';
import { useSession } from '../../api/session.ts';
import {
  currentLanguage,
  isLanguage,
  LANGUAGE_NAMES,
  useChooseLanguage,
  useStoredLanguage,
} from '../../i18n/language.ts';
import { t } from '../../i18n/messages.ts';
import { choicesOf } from '../../ui/choices.ts';
import { toast } from '../../ui/toasts.tsx';

const QUIET = { variant: 'subtle', color: 'gray', c: 'dimmed' };

async function saveLanguage(language: string) {
  if (!isLanguage(language)) return;
  await dataOf(post('/me/language', { language }), { retries: 1 });
  await queries.invalidateQueries({ queryKey: SESSION_KEY });
}

/** Switches this browser's language and, for a member, that of their mail. */
export function useSwitchLanguage() {
  const choose = useChooseLanguage();
  const { me } = useSession();
  return async (tag: string) => {
    try {
      await choose(tag);
    } catch {
      return toast(t('common:failures.unreachable'), 'bad');
    }
    if (me) await saveLanguage(tag).catch(() => toast(t('account:languageNotSaved'), 'bad'));
  };
}

/** A reader who has no language yet takes the one that was chosen here before they signed in. */
function useEarlierChoice() {
  const { me } = useSession();
  const [chosen] = useStoredLanguage();
  const [missing] = useState(me?.role === 'member' && me.language === null && chosen);
  useEffect(() => {
    // After a failure it is still missing, and the next page load tries again.
    if (missing) saveLanguage(missing).catch(() => {});
  }, [missing]);
}

/** A button that switches between two languages, or a list of more. */
function LanguageChoice() {
  const switchTo = useSwitchLanguage();
  const [other, ...more] = choicesOf(LANGUAGE_NAMES).filter(
    ({ value }) => value !== currentLanguage(),
  );
  const icon = <IconLanguage size={18} />;
  if (more.length > 0) {
    return (
      <NativeSelect
        aria-label={t('shell:language')}
        leftSection={icon}
        data={choicesOf(LANGUAGE_NAMES)}
        value={currentLanguage()}
        onChange={({ target }) => switchTo(target.value)}
      />
    );
  }
  return (
    other && (
      <Button
        {...QUIET}
        px="xs"
        fw={500}
        lang={other.value}
        leftSection={icon}
        onClick={() => switchTo(other.value)}
      >
        {other.label}
      </Button>
    )
  );
}

/** Language and theme, which each browser keeps for itself. */
export function Preferences() {
  useEarlierChoice();
  const { setColorScheme } = useMantineColorScheme();
  const isDark = useComputedColorScheme() === 'dark';
  return (
    <Group gap={2} wrap="nowrap">
      <LanguageChoice />
      <ActionIcon
        {...QUIET}
        size={36}
        aria-label={isDark ? t('shell:toLight') : t('shell:toDark')}
        onClick={() => setColorScheme(isDark ? 'light' : 'dark')}
      >
        {isDark ? <IconSun size={18} /> : <IconMoon size={18} />}
      </ActionIcon>
    </Group>
  );
}
