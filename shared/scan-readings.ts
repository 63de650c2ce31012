/** The keys of the standard Korean layout, in the order of Unicode's jamo. */
const INITIAL_KEYS = 'r R s e E f a q Q t T d w W c z x v g'.split(' ');
const VOWEL_KEYS = 'k o i O j p u P h hk ho hl y n nj np nl b m ml l'.split(' ');
const FINAL_KEYS = 'r R rt s sw sg e f fr fa fq ft fx fv fg a q qt t T d w c z x v g'.split(' ');
const LONE_KEYS = 'r R rt s sw sg e E f fr fa fq ft fx fv fg a q Q qt t T d w W c z x v g'.split(
  ' ',
);

const runFrom = (first: number, keys: string[]) =>
  keys.map((key, index) => [String.fromCodePoint(first + index), key] as const);

const KEYS_OF_JAMO = new Map([
  ...runFrom(0x1100, INITIAL_KEYS),
  ...runFrom(0x1161, VOWEL_KEYS),
  ...runFrom(0x11a8, FINAL_KEYS),
  ...runFrom(0x3131, [...LONE_KEYS, ...VOWEL_KEYS]),
]);

/** A scanner is a keyboard, so under a Korean layout `B000001` arrives as `ㅠ000001`. */
export const toLatinKeys = (scan: string) =>
  Array.from(scan.normalize('NFD'), (letter) => KEYS_OF_JAMO.get(letter) ?? letter).join('');

/** What scanners can be set to send around a code. */
const WRAPPINGS = [
  /^\][A-Za-z]\w(.+)$/, // the symbology's AIM identifier
  /^\*(.+)\*$/, // Code 39's start and stop
  /^[A-D](\d+)[A-D]$/i, // Codabar's
  /^(97[89]\d{10}) ?(?:\d{2}|\d{5})$/, // an ISBN's add-on
];

/** What a scan may stand for, likeliest first, beginning with the scan itself. */
export function readingsOf(scan: string): string[] {
  const readings = [scan, toLatinKeys(scan.replace(/\p{Cc}|\p{Cf}/gu, '').trim())];
  for (const wrapping of WRAPPINGS) {
    const inner = wrapping.exec(readings.at(-1) as string)?.[1];
    if (inner) readings.push(inner);
  }
  return [...new Set(readings)];
}
