/** Made from `locales/` by `web/language-bundles.ts`. */
declare module 'virtual:languages' {
  export const BUNDLES: Record<
    string,
    { name: string; load(): Promise<{ default: import('i18next').ResourceLanguage }> }
  >;
}
