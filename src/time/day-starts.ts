/** Gives the instant at which a day begins in the library, which is not always at midnight. */
export async function dayStarts(timeZone: string) {
  const { Temporal } = await import('temporal-polyfill');
  return (day: string) =>
    new Date(
      Temporal.PlainDate.from(day).toZonedDateTime(timeZone).epochMilliseconds,
    ).toISOString();
}
