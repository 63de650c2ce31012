import { NativeSelect, TextInput } from '@mantine/core';
import { IconBarcode, IconBooks, IconDeviceMobile } from '@tabler/icons-react';
import { LANGUAGE_NAMES, type Language, useLanguage } from '../language/language.ts';
import { useWords } from '../language/words.ts';
import { ChoiceCards } from '../parts/choice-cards.tsx';
import { choicesOf, timeZoneChoices } from '../parts/choices.ts';
import { WORDS } from './words.ts';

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
  const t = useWords(WORDS);
  const { language, setLanguage } = useLanguage();

  return (
    <>
      <TextInput
        size="md"
        label={t.libraryName}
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
        label={t.language}
        data={choicesOf(LANGUAGE_NAMES)}
        value={language}
        onChange={({ target }) => setLanguage(target.value as Language)}
      />
      <NativeSelect
        size="md"
        label={t.timeZone}
        description={t.timeZoneHint}
        data={timeZoneChoices(timeZone)}
        value={timeZone}
        onChange={({ target }) => onChange({ timeZone: target.value })}
      />
    </>
  );
}

const ICONS = { selfService: IconDeviceMobile, deskOnly: IconBarcode, unstaffed: IconBooks };

export function LendingStep({ answers, onChange }: Props) {
  const t = useWords(WORDS);
  const choices = (Object.keys(WAYS) as Answers['way'][]).map((way) => ({
    value: way,
    icon: ICONS[way],
    ...t.ways[way],
  }));
  return (
    <ChoiceCards
      label={t.lending}
      choices={choices}
      value={answers.way}
      onChange={(way) => onChange({ way })}
    />
  );
}
