import { open } from 'node:fs/promises';

export async function flush(path: string, flags = 'r+') {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}
