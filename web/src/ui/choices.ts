/** One line of a select. */
export interface Choice {
  value: string;
  label: string;
}

export const asChoices = (values: string[], labelOf = (value: string) => value): Choice[] =>
  values.map((value) => ({ value, label: labelOf(value) }));

export const choicesOf = (labels: Record<string, string>): Choice[] =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

/** Every zone that the browser knows, and the one in use. */
export const timeZoneChoices = (inUse: string) =>
  asChoices([...new Set([...Intl.supportedValuesOf('timeZone'), 'UTC', inUse])]);
