export interface MessageTree {
  [key: string]: string | MessageTree;
}

const PLURAL = /^(.*)_(zero|one|two|few|many|other)$/;

/**
 * A language's messages, with the source's in each gap, so that a browser needs no second language.
 * A plural gets every form that the language has, and never mixes the two languages.
 */
export function withFallback(tag: string, own: MessageTree, source: MessageTree): MessageTree {
  const forms = new Intl.PluralRules(tag).resolvedOptions().pluralCategories;
  const entries = Object.entries(source).flatMap(([key, text]) => {
    if (typeof text !== 'string') {
      return [[key, withFallback(tag, (own[key] ?? {}) as MessageTree, text)]];
    }
    const [, name, form] = PLURAL.exec(key) ?? [];
    if (!form) return [[key, own[key] ?? text]];
    const from = `${name}_other` in own ? own : source;
    return forms.map((one) => [`${name}_${one}`, from[`${name}_${one}`] ?? from[`${name}_other`]]);
  });
  const merged = Object.fromEntries(entries);
  // In the source's order, which is that of the choices on a screen.
  return { ...merged, ...own, ...merged };
}
