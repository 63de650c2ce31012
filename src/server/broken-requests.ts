import { STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { ErrorCode } from '../../shared/errors/codes.ts';
import { refusalResponse } from '../http/responses.ts';

const CODE_BY_FAULT: Record<string, ErrorCode> = {
  ERR_HTTP_REQUEST_TIMEOUT: 'REQUEST_TIMEOUT',
  HPE_HEADER_OVERFLOW: 'HEADERS_TOO_LARGE',
};

/** Answers, and ends the connection, where Node could not even read a request. */
export function answerBrokenRequest(error: { code: string }, socket: Duplex) {
  const { status, headers, body } = refusalResponse({
    code: CODE_BY_FAULT[error.code] ?? 'VALIDATION_FAILED',
  });
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    `content-type: ${headers['content-type']}`,
    `content-length: ${Buffer.byteLength(body)}`,
    'connection: close',
  ];
  if (socket.writable) socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  socket.destroy();
}
