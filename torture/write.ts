import {
  type ApiHandler,
  type Committed,
  RefusedError,
  UnknownOutcomeError,
} from '@lendonce/client';
import type { Operation } from './history.ts';

export type Intent = Pick<Operation, 'kind' | 'memberId' | 'target'>;
export type Request = [method: string, path: string, body?: unknown];

/** The fields that the workload reads from one answer or another. */
export interface Answer {
  id: number;
  bookId: number;
  titleId: number;
  barcode: string;
  card: string;
}

/** One write on the real client, which keeps its operation in the history up to date. */
export class Write {
  readonly operation: Operation;
  answer: Answer | undefined;
  #attempt: () => Promise<unknown>;

  constructor(api: ApiHandler, history: Operation[], intent: Intent, request: Request) {
    const [method, path, body] = request;
    this.#attempt = () => api.request(method, path, { body });
    this.operation = {
      ...intent,
      outcome: 'unknown',
      status: 0,
      createdId: 0,
      startedAt: performance.now(),
      endedAt: Infinity,
      wasReplayed: false,
    };
    history.push(this.operation);
  }

  /** Sends it, again under the same key if it has been sent. Tells whether that is the end of it. */
  async send(): Promise<boolean> {
    const { operation } = this;
    try {
      const { status, replayed, data } = (await this.#attempt()) as Committed<Answer | undefined>;
      Object.assign(operation, { outcome: 'confirmed', status, wasReplayed: replayed });
      operation.createdId = data?.id ?? 0;
      // An import may have given a deleted book's barcode to a new one.
      if (operation.kind === 'checkout' && data?.bookId) operation.target = data.bookId;
      this.answer = data;
    } catch (error) {
      if (error instanceof UnknownOutcomeError) {
        operation.status = error.status ?? 0;
        this.#attempt = () => error.retry();
        // Either of these fails the run, so nothing is gained by trying again.
        return error.reason === 'result-lost' || error.status === 500;
      }
      if (!(error instanceof RefusedError)) throw error;
      // A key conflict is a 409 too, but never a right answer here.
      const status = error.keyConflict ? 422 : error.status;
      Object.assign(operation, { outcome: 'refused', status, wasReplayed: error.replayed });
    }
    operation.endedAt = performance.now();
    return true;
  }
}
