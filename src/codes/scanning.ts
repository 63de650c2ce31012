import { pickScanned, scanKey } from '../../shared/scan-key.ts';

export { pickScanned, scanKey };

/** Resolves many scans, in order, with one query by their keys. */
export async function resolveScans<Row extends { code: string }>(
  scans: string[],
  findByKeys: (keys: string[]) => Promise<Row[]>,
): Promise<(Row | undefined)[]> {
  const keys = scans.map(scanKey);
  const alike = new Map(keys.map((key) => [key, [] as Row[]]));
  for (const row of await findByKeys([...alike.keys()])) alike.get(scanKey(row.code))?.push(row);
  return scans.map((scan, index) =>
    pickScanned(scan, alike.get(keys[index] as string) ?? [], (row) => row.code),
  );
}
