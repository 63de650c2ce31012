import type { Socket } from 'node:net';
import type { FastifyReply } from 'fastify';
import { answerBrokenRequest } from './broken-requests.ts';
import type { Limits } from './limits.ts';

/** A request, from its headers until its answer has gone or its caller has. */
export interface Visit {
  reply: FastifyReply;
  /** Kept here, since a request that is destroyed forgets it. */
  socket: Socket;
  route: string;
  weight: number;
  startedAt: number;
  /** When its body was last seen to have made a step, and how many bytes had come by then. */
  progress?: { at: number; bytes: number };
  /** Its place among the open visits, for as long as it is one. */
  slot?: number | undefined;
}

/**
 * Not a `Set`. Each table that one outgrows points to the next, so that a single old table keeps
 * every later request alive until a full collection.
 */
export class OpenVisits {
  readonly #visits: Visit[] = [];

  get size() {
    return this.#visits.length;
  }

  list() {
    return [...this.#visits];
  }

  add(visit: Visit) {
    visit.slot = this.#visits.push(visit) - 1;
  }

  /** Says whether it was still open. */
  delete(visit: Visit): boolean {
    if (visit.slot === undefined) return false;
    const last = this.#visits.pop() as Visit;
    if (last !== visit) this.#visits[visit.slot] = last;
    last.slot = visit.slot;
    visit.slot = undefined;
    return true;
  }
}

export function hasStalled(visit: Visit, { stepMs, bodyBytesPerStep }: Limits): boolean {
  if (visit.reply.request.raw.complete) return false;
  const [at, bytes] = [performance.now(), visit.socket.bytesRead];
  if (!visit.progress || bytes - visit.progress.bytes >= bodyBytesPerStep) {
    visit.progress = { at, bytes };
  }
  return at - visit.progress.at >= stepMs;
}

export function cutOff({ reply, socket }: Visit) {
  if (reply.raw.headersSent) socket.destroy();
  else answerBrokenRequest({ code: 'ERR_HTTP_REQUEST_TIMEOUT' }, socket);
}

/** Node reads on through the body of a request that was refused early, however long it is. */
export function limitLeftovers({ reply, socket }: Visit, { stepMs }: Limits) {
  if (socket.destroyed) return;
  const { raw } = reply.request;
  const timer = setTimeout(() => raw.complete || socket.destroy(), stepMs).unref();
  raw.once('end', () => clearTimeout(timer));
}
