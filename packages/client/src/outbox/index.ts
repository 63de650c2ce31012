export type { Entry, EntryError, EntryResult, StoredEntry } from './entry.ts';
export type { AddOptions, OutboxOptions } from './options.ts';
export { type Outbox, openOutbox } from './outbox.ts';
export type { Change, OutboxStore } from './store.ts';
