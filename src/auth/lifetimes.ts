/** A desk can be switched off for a long weekend with scans still waiting in it. */
export const KEY_RETENTION_SECONDS = 7 * 24 * 60 * 60;

export const hoursAfter = (now: Date, hours: number) =>
  new Date(now.getTime() + hours * 60 * 60 * 1000);

export const daysAfter = (now: Date, days: number) => hoursAfter(now, days * 24);
