/** Sentences of the server's English, each with its Korean, in which `$1` is what was captured. */
export type Phrasebook = [english: RegExp, korean: string][];

export function translate(text: string, phrasebook: Phrasebook): string | undefined {
  for (const [english, korean] of phrasebook) {
    const found = english.exec(text);
    if (found) return korean.replace(/\$(\d)/g, (_, index) => found[index] ?? '');
  }
  return undefined;
}
