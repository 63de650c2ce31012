import { NativeSelect, TextInput } from '@mantine/core';
import { IconBarcode, IconBooks, IconDeviceMobile } from '@tabler/icons-react';
import { useSwitchLanguage } from '../../components/layout/preferences.tsx';
import { currentLanguage, LANGUAGE_NAMES } from '../../i18n/language.ts';
import { t, texts } from '../../i18n/messages.ts';
import { ChoiceCards } from '../../ui/choice-cards.tsx';
import { choicesOf, timeZoneChoices } from '../../ui/choices.ts';

export const WAYS = {
  selfService: { selfService: true, unstaffed: false },
  deskOnly: { selfService: false, unstaffed: false },
  unstaffed: { selfService: true, unstaffed: true },
};

export interface Answers {
  libraryName: string;
  timeZone: string;
  way: keyof typeof WAYS;
}

interface Props {
  answers: Answers;
  onChange: (changes: Partial<Answers>) => void;
}

export function LibraryStep({ answers: { libraryName, timeZone }, onChange }: Props) {
  const switchTo = useSwitchLanguage();

  return (
    <>
      <TextInput
        size="md"
        label={t('setup:libraryName')}
        value={libraryName}
        onChange={({ target }) => onChange({ libraryName: target.value })}
        required
        withAsterisk={false}
        pattern=".*\S.*"
        maxLength={200}
        autoFocus
      />
      <NativeSelect
        size="md"
        label={t('setup:language')}
        data={choicesOf(LANGUAGE_NAMES)}
        value={currentLanguage()}
        onChange={({ target }) => switchTo(target.value)}
      />
      <NativeSelect
        size="md"
        label={t('setup:timeZone')}
        description={t('setup:timeZoneHint')}
        data={timeZoneChoices(timeZone)}
        value={timeZone}
        onChange={({ target }) => onChange({ timeZone: target.value })}
      />
    </>
  );
}

const ICONS = { selfService: IconDeviceMobile, deskOnly: IconBarcode, unstaffed: IconBooks };

export function LendingStep({ answers, onChange }: Props) {
  const words = texts('setup:ways');
  const ways = Object.keys(WAYS) as Answers['way'][];
  const choices = ways.map((value) => ({ value, icon: ICONS[value], ...words[value] }));
  return (
    <ChoiceCards
      label={t('setup:lending')}
      choices={choices}
      value={answers.way}
      onChange={(way) => onChange({ way })}
    />
  );
}
