import type { Socket } from 'node:net';
import type { FastifyReply } from 'fastify';
import { answerBrokenRequest } from './broken-requests.ts';
import type { Limits } from './limits.ts';

/** A request, from its headers until its answer has gone or its caller has. */
export interface OpenRequest {
  reply: FastifyReply;
  /** Kept here, since a request that is destroyed forgets it. */
  socket: Socket;
  route: string;
  weight: number;
  startedAt: number;
  /** When its body was last seen to have made a step, and how many bytes had come by then. */
  progress?: { at: number; bytes: number };
}

export function hasStalled(entry: OpenRequest, { stepMs, bodyBytesPerStep }: Limits): boolean {
  if (entry.reply.request.raw.complete) return false;
  const [at, bytes] = [performance.now(), entry.socket.bytesRead];
  if (!entry.progress || bytes - entry.progress.bytes >= bodyBytesPerStep) {
    entry.progress = { at, bytes };
  }
  return at - entry.progress.at >= stepMs;
}

export function cutOff({ reply, socket }: OpenRequest) {
  if (reply.raw.headersSent) socket.destroy();
  else answerBrokenRequest({ code: 'ERR_HTTP_REQUEST_TIMEOUT' }, socket);
}

/** Node reads on through the body of a request that was refused early, however long it is. */
export function limitUnreadBody({ reply, socket }: OpenRequest, { stepMs }: Limits) {
  if (socket.destroyed) return;
  const { raw } = reply.request;
  const timer = setTimeout(() => raw.complete || socket.destroy(), stepMs).unref();
  raw.once('end', () => clearTimeout(timer));
}
