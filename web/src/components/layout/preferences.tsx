import {
  ActionIcon,
  Button,
  Group,
  NativeSelect,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { IconLanguage, IconMoon, IconSun } from '@tabler/icons-react';
import { currentLanguage, LANGUAGE_NAMES, useChooseLanguage } from '../../i18n/language.ts';
import { t } from '../../i18n/messages.ts';
import { choicesOf } from '../../ui/choices.ts';
import { toast } from '../../ui/toasts.tsx';

const QUIET = { variant: 'subtle', color: 'gray', c: 'dimmed' };

export function useSwitchLanguage() {
  const choose = useChooseLanguage();
  return (tag: string) => choose(tag).catch(() => toast(t('common:failures.unreachable'), 'bad'));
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
