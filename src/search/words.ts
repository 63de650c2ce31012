/** Far longer than real words. Both the index and the search cut there, so longer ones still match. */
const MAX_WORD_LENGTH = 40;

/** Letters that Unicode does not take apart, and what people type for them. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ħ: 'h',
  ı: 'i',
  ς: 'σ',
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');

/** Marks that writers may leave out. Those of Indic scripts, Thai and kana change the word. */
const ACCENT = /(?=\p{M})[\u0300-\u06ff\u1ab0-\u1dff\ufe20-\ufe2f]|\p{DI}|\u0640/gu;
/** Unicode counts these as letters; romanised Arabic, Hebrew and Korean use them as apostrophes. */
const APOSTROPHE = /[\u02b9-\u02bf\u2018\u2019]/g;
const KATAKANA = /[ァ-ヶ]/g;
const KANA_DISTANCE = 'ア'.charCodeAt(0) - 'あ'.charCodeAt(0);

/** The scripts in which spaces are absent or a matter of taste. */
const UNSPACED =
  '\\p{sc=Hangul}\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';
/** A decimal point stays inside its word, so that 813.7 is not found in 7.813. */
const WORD = new RegExp(
  `([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]|(?<=\\d)\\.(?=\\d))+`,
  'gu',
);
/** The same for ASCII, several times faster. */
const ASCII_WORD = /(?:[a-z\d]|(?<=\d)\.(?=\d))+/g;
const isAscii = (text: string) => !/[^ -~]/.test(text);

/** Text without its differences of case, accent, width, kana and normal form. */
export function fold(text: string): string {
  const plain = isAscii(text)
    ? text.toLowerCase()
    : text
        .normalize('NFKD')
        .toLowerCase()
        .replace(ACCENT, '')
        .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter] as string)
        .replace(APOSTROPHE, "'")
        .normalize()
        .replace(KATAKANA, (kana) => String.fromCharCode(kana.charCodeAt(0) - KANA_DISTANCE));
  return plain.includes(',') ? plain.replace(/(?<=\d),(?=\d{3}\b)/g, '') : plain;
}

/** The letters and digits of a text, folded and run together. */
export const compact = (text: string) => fold(text).replace(/[^\p{L}\p{N}\p{M}]+/gu, '');

const cut = (word: string) =>
  word.length > MAX_WORD_LENGTH ? [...word].slice(0, MAX_WORD_LENGTH).join('') : word;

/**
 * What a text is found by: its words, and compounds such as `spiderman` for "Spider-Man". Unspaced
 * scripts give each pair of neighbouring characters, and the last one alone. `joints` are the
 * pairs that appear when gaps are left out, such as `이온` in "소년이 온다".
 */
export function indexedWords(text: string) {
  const folded = fold(text);
  const words = folded.includes('&') ? ['and'] : [];
  const joints: string[] = [];
  const pattern = isAscii(folded) ? ASCII_WORD : WORD;
  let previousRun: string[] = [];
  let compound = '';
  let end = 0;
  for (let found = pattern.exec(folded); found; found = pattern.exec(folded)) {
    const [word, unspaced] = found;
    const run = unspaced ? [...unspaced] : [];
    if (unspaced) {
      for (const pair of pairsOf(run)) words.push(pair);
      words.push(run.at(-1) as string);
      // Two lone characters are as good as a word: 한 강 is 한강.
      const isWord = previousRun.length === 1 && run.length === 1;
      if (previousRun.length > 0) (isWord ? words : joints).push(`${previousRun.at(-1)}${run[0]}`);
      compound = '';
    } else {
      const isJoined = compound && isJoiner(folded.slice(end, found.index), word);
      compound = cut(isJoined ? compound + word : word);
      if (isJoined) words.push(compound);
      words.push(cut(word));
    }
    previousRun = run;
    end = pattern.lastIndex;
  }
  return { words, joints };
}

/** An apostrophe, a hyphen or a full stop; between initials, with a space too. */
const isJoiner = (gap: string, next: string) =>
  gap.length === 1 ? "'-.".includes(gap) : gap === '. ' && next.length === 1;

/** The words that a match must have, or have the beginning of. */
export function queryWords(text: string): { word: string; mayBeJoint: boolean }[] {
  // A Korean keyboard shows a syllable's first letter alone until its vowel is typed.
  const folded = fold(text).replace(/(?<=[가-힣])\s*[\u1100-\u11ff]\s*$/, '');
  return Array.from(folded.matchAll(WORD)).flatMap(([whole, unspaced]) => {
    const pairs = pairsOf([...(unspaced ?? '')]);
    // A single pair is a word that was meant, not the end of one and the start of the next.
    const mayBeJoint = pairs.length > 1;
    return (pairs.length > 0 ? pairs : [cut(whole)]).map((word) => ({ word, mayBeJoint }));
  });
}

const pairsOf = (characters: string[]) =>
  characters.slice(1).map((second, index) => characters[index] + second);
