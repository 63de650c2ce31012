import type { Static, TSchema } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import type { Entry } from '../../../shared/api/intake.ts';
import { problem } from '../../errors/problem.ts';
import { download, type Service } from './download.ts';

const MAX_ANSWER_BYTES = 2 * 1024 * 1024;

/** What a service says of a book, as it says it. */
export interface BookRecord {
  title: string;
  volume?: string | undefined;
  author?: string | undefined;
  publisher?: string | undefined;
  published?: string | undefined;
  subjects?: string | undefined;
  callNumber?: string | undefined;
  coverUrl?: string | undefined;
}

export interface Provider extends Pick<Service, 'name' | 'domains'> {
  source: NonNullable<Entry['source']>;
  find(service: Service, isbn: string, apiKey: string): Promise<BookRecord | undefined>;
}

export async function askJson<Answer extends TSchema>(
  service: Service,
  path: string,
  query: Record<string, string>,
  schema: Answer,
): Promise<Static<Answer>> {
  const bytes = await download(service, `${path}?${new URLSearchParams(query)}`, MAX_ANSWER_BYTES);
  const answer = await new Response(bytes).json().catch(() => undefined);
  if (Value.Check(schema, answer)) return answer;
  throw problem('LOOKUP_FAILED', 'unreadable', { service: service.name });
}
