import { IdempotencyError } from '@lendonce/idempotency';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { ERROR_STATUS, type ErrorCode } from '../../shared/errors/codes.ts';
import { type Refusal, refusal } from '../../shared/errors/refusal.ts';
import { busyReason } from '../errors/busy.ts';
import { Problem } from '../errors/problem.ts';
import { storageAdvice, storageFault } from '../errors/storage.ts';
import { logOf } from './request-log.ts';
import { refusalResponse } from './responses.ts';

/** Fastify's own refusals, by status. Any other 4xx of its making is a malformed request. */
const CODE_BY_STATUS: Record<number, ErrorCode> = {
  403: 'FORBIDDEN',
  404: 'NOT_FOUND',
  415: 'UNSUPPORTED_MEDIA_TYPE',
};

/** Answers any error as a problem. What the caller may not see goes to the log. */
export function answerFailure(error: Error, request: FastifyRequest, reply: FastifyReply) {
  const refused = toRefusal(error, request);
  const { status, headers, body } = refusalResponse(refused);
  const route = request.routeOptions.url;
  if (refused.code === 'INTERNAL_ERROR') {
    logOf(request).error({ err: error, route }, 'request failed');
  } else if (error.cause && status >= 500) {
    const advice = storageAdvice(error);
    logOf(request).warn({ err: error.cause, route, advice }, error.message);
  }
  if (error instanceof Problem || error instanceof IdempotencyError) reply.headers(error.headers);
  reply.code(status).headers(headers).send(Buffer.from(body));
}

function toRefusal(error: Error, request: FastifyRequest): Refusal {
  if (error instanceof Problem) return error.refusal;
  const reason = busyReason(error);
  if (reason) return { ...refusal('BUSY', reason), storage: storageFault(error) };
  const { code, statusCode = 500 } = error as FastifyError;
  const isOurs = error instanceof IdempotencyError && code in ERROR_STATUS;
  if (!isOurs && statusCode >= 500) return { code: 'INTERNAL_ERROR', requestId: request.id };
  if (code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    return refusal('BODY_TOO_LARGE', 'bytes', { max: request.routeOptions.bodyLimit });
  }
  const known = isOurs ? (code as ErrorCode) : (CODE_BY_STATUS[statusCode] ?? 'VALIDATION_FAILED');
  const isMalformed = known === 'VALIDATION_FAILED' || known === 'IDEMPOTENCY_KEY_INVALID';
  return isMalformed ? refusal(known, 'malformed', { cause: error.message }) : { code: known };
}
