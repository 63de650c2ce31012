const bare = (text: string) =>
  text
    .normalize('NFKC')
    .replace(/^\s*ISBN(-?1[03]\b)?:?|[\s\p{Pd}]/giu, '')
    .toUpperCase();

function weightedSum(digits: string, weightAt: (index: number) => number) {
  let sum = 0;
  for (let index = 0; index < digits.length; index++) {
    sum += weightAt(index) * (digits[index] === 'X' ? 10 : Number(digits[index]));
  }
  return sum;
}

const withCheckDigit = (twelve: string) =>
  twelve + ((10 - (weightedSum(twelve, (index) => (index % 2 ? 3 : 1)) % 10)) % 10);

/**
 * The 13 digits of a valid ISBN, however it was punctuated. Only the check digit decides: the
 * libraries that convert ISBNs also refuse every range that was allotted after their release.
 */
export function toIsbn13(text: string): string | undefined {
  const code = bare(text);
  if (/^\d{9}[\dX]$/.test(code)) {
    const isValid = weightedSum(code, (index) => 10 - index) % 11 === 0;
    return isValid ? withCheckDigit(`978${code.slice(0, 9)}`) : undefined;
  }
  // 9790 is for sheet music. A scanner may go on to read the five digits beside the barcode.
  const isbn = code.match(/^(?!9790)(97[89]\d{10})(\d{5})?$/)?.[1];
  return isbn && withCheckDigit(isbn.slice(0, 12)) === isbn ? isbn : undefined;
}

/** How the 13 digits would begin, if `text` were an ISBN of either length that is half typed. */
export function isbnStarts(text: string): string[] {
  const digits = bare(text);
  if (!/^\d{5,12}$/.test(digits)) return [];
  return /^97[89]/.test(digits) ? [digits] : [`978${digits}`];
}
