import type { Static, TSchema } from '@sinclair/typebox';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type Call, withQuery } from './calls.ts';
import { answerTo, dataOf } from './client.ts';

/** The JSON that one of the API's schemas describes: `Shape<typeof Member>`. */
export type Shape<Schema extends TSchema> = Static<Schema>;

export type ListCall<Item> = Call<{ items: Item[]; next: string | null }>;

export interface Read<T> {
  data: T | undefined;
  /** For `If-Match`. */
  etag: string | undefined;
  error: Error | null;
  /** `data` still belongs to the previous path or query. */
  isStale: boolean;
  reload(): void;
}

interface ReadOptions<T> {
  /** Goes on showing the last answer while a changed query loads. */
  keepsPrevious?: boolean;
  /** How long to wait before asking again, or false to stop. */
  pollMs?: (data: T | undefined) => number | false;
}

/** Reads now, and again after every write. Null reads nothing. */
export function useRead<T>(call: Call<T> | null, options: ReadOptions<T> = {}): Read<T> {
  const { data, error, isPlaceholderData, refetch } = useQuery({
    queryKey: ['read', call?.path, call?.query],
    enabled: call !== null,
    async queryFn({ signal }) {
      const answer = await answerTo(call as Call<T>, { signal, retries: 1 });
      return { body: answer.data, etag: answer.headers.get('etag') ?? undefined };
    },
    placeholderData: options.keepsPrevious ? keepPreviousData : undefined,
    refetchInterval: ({ state }) => options.pollMs?.(state.data?.body) ?? false,
  });
  const reload = () => void refetch();
  return { data: data?.body, etag: data?.etag, error, isStale: isPlaceholderData, reload };
}

const LARGEST_PAGE = 1000;

/** Every item of a list, for acting on all of them. Show a list with `Paged` instead. */
export async function readAll<Item>(list: ListCall<Item>, cursor?: string): Promise<Item[]> {
  const { items, next } = await dataOf(withQuery(list, { limit: LARGEST_PAGE, cursor }));
  return next ? [...items, ...(await readAll(list, next))] : items;
}
