/** Secondary schools in Korea and Scotland count from 1 again. */
const STAGES = [
  /^(|year|yr\.?|y|grade|gr\.?|g|class|form|p|primary|초|초등|초등학교)$/i,
  /^(s|secondary|중|중등|중학교)$/i,
  /^(고|고등|고등학교)$/,
];

/** The years before the first, each with its name for the one that follows. */
const EARLY_YEARS = [
  { words: /^(nursery)/i, year: -1, next: 'Reception' },
  { words: /^(pre-?k(?:indergarten)?|pk|tk)/i, year: -1, next: 'K' },
  { words: /^(jk)/i, year: -1, next: 'SK' },
  { words: /^(reception|kindergarten|kg|sk|k|r|prep)/i, year: 0, next: undefined },
];

const NUMBERED = /^(\D*?)(\s*)(\d{1,2})(?!\d)(st|nd|rd|th)?(\s*(?:학년|grade))?(.*)$/i;
/** What may follow an early year's name: `KA`, `K-2`, `Reception Blue`, but not `Kestrels`. */
const SECTION = /^(|[A-Z]|[\s-].+)$/;

/** A school year as a class's name has it: `Year 3B` is year 3, section `B`. */
export interface Level {
  stage: number;
  year: number;
  /** The year as it is written, without the section. */
  name: string;
  section: string;
  /** Names another year in the same style, without the section. Early years have no style. */
  spell?: (year: number) => string;
  /** The usual name of the next year, where that has no number. */
  next?: string | undefined;
}

const ORDINALS: Record<number, string> = { 1: 'st', 2: 'nd', 3: 'rd' };

function readNumbered(text: string): Level | undefined {
  const [, prefix = '', space, digits, ordinal, unit = '', section = ''] =
    NUMBERED.exec(text) ?? [];
  const stage = STAGES.findIndex((words) => words.test(prefix));
  // `2반` is the second class of some grade.
  if (digits === undefined || stage < 0 || /^\s*반/.test(section)) return undefined;
  const width = digits.startsWith('0') ? digits.length : 1;
  const spell = (year: number) => {
    const ending = ordinal ? (ORDINALS[year] ?? 'th') : '';
    return `${prefix}${space}${String(year).padStart(width, '0')}${ending}${unit}`;
  };
  return { stage, year: Number(digits), name: spell(Number(digits)), section, spell };
}

/** Undefined for a name that tells no year, such as `Owls`, `Room 12` or `Class of 2031`. */
export function readLevel(text: string | null): Level | undefined {
  if (text === null) return undefined;
  for (const { words, year, next } of EARLY_YEARS) {
    const [name = ''] = words.exec(text) ?? [];
    const section = text.slice(name.length);
    if (name && SECTION.test(section)) return { stage: 0, year, name, section, next };
  }
  return readNumbered(text);
}
