import type { ApiHandler } from '../api-handler.ts';
import type { Live, Query, UserId } from '../options.ts';
import type { Entry } from './entry.ts';
import type { OutboxStore } from './store.ts';

export interface OutboxOptions<Meta = unknown> {
  /** It must be able to tell who is signed in, from `user` or `csrfUrl`. */
  api: ApiHandler;
  /** Whose outbox this is. Entries are shown to this user only, and sent only as them. */
  user: UserId;
  /** Default: IndexedDB. */
  store?: OutboxStore;
  /** The name of the IndexedDB database: `lendonce-outbox`. */
  databaseName?: string;
  /** Sent with every entry and never stored. A function is asked on every try. */
  headers?: Live<Record<string, string>>;
  /** The longest first wait after a failed try: 1,000. It doubles, up to 30 seconds. */
  backoffMs?: number;
  /** After this many answers that settle nothing, such as 500, an entry is set aside: 10. */
  maxFaults?: number;
  /**
   * Gets an entry with its `result` while it is still stored, to keep what must outlive the page.
   * After a crash, or if it throws, the entry is sent again and it is called again.
   */
  onSent?(entry: Entry<Meta>): unknown;
  /** Hears of a store that fails in the background. Default: `console.error`. */
  onError?: (error: unknown) => void;
}

export interface AddOptions<Meta> {
  /** As for `api.request()`. */
  body?: unknown;
  query?: Query;
  /** Stored with the entry, so no place for credentials. */
  headers?: Record<string, string>;
  /** The caller's own key. While its entry is stored, adding it again adds nothing. */
  key?: string;
  /** Anything that `structuredClone` can copy. */
  meta?: Meta;
}
