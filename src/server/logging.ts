import type { Writable } from 'node:stream';
import { type FastifyBaseLogger, type FastifyRequest, LogController } from 'fastify';
import { logOf } from '../http/request-log.ts';
import type { LogLevel } from './log-levels.ts';

/** While the database is away every request fails alike, and the log must not fill the disk. */
const REPEATS = { perWindow: 20, windowMs: 10_000 };
const WARN = 40;

/** What other programs' messages quote: a reader's address, a secret, a value from a row. */
const PRIVATE_TEXT = [
  /(?<=:\/\/)[^\s/]{1,300}(?=@)/g,
  /[^\s<>"'@[\]]{1,100}@[\w.-]+/g,
  /\blo_[\w-]+/g,
  /(?<=: )".*"/gs,
  /(?<=^(value|Unexpected token .{3,6},) )(\.\.\.)?".*"/gs,
];

const withoutPrivateText = (message: string) =>
  PRIVATE_TEXT.reduce((text, pattern) => text.replace(pattern, '[hidden]'), message);

/** Leaves out a database error's other fields, which quote the row that it is about. */
function describeError(error: unknown, depth = 0): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const { name, message, stack = '', cause } = error;
  return {
    type: name,
    code: Reflect.get(error, 'code'),
    message: withoutPrivateText(message),
    stack: stack
      .replace(message, '')
      .match(/^ +at .*/gm)
      ?.join('\n'),
    ...(cause !== undefined && depth < 3 && { cause: describeError(cause, depth + 1) }),
  };
}

/** The pattern, such as `GET /loans/:id`. The address itself would tell who reads what. */
export function routeOf({ method, routeOptions }: FastifyRequest): string {
  return routeOptions.config.route?.name ?? `${method} ${routeOptions.url ?? '(unknown)'}`;
}

/** Fastify's own lines about requests and listening, some of which would quote an address. */
class QuietController extends LogController {
  override serverListening() {}

  override headersAlreadySent(_error: unknown, request: FastifyRequest) {
    logOf(request).warn({ route: routeOf(request) }, 'a request was answered twice');
  }

  override replyAlreadySent(error: unknown, request: FastifyRequest) {
    this.headersAlreadySent(error, request);
  }
}

/** Counts, and leaves out, a warning or error that has just been written many times. */
function repeatLimiter() {
  const seen = new Map<unknown, { since: number; count: number }>();
  return function logMethod(this: object, args: unknown[], write: () => void, level: number) {
    if (level < WARN) return Reflect.apply(write, this, args);
    const [message, now] = [args.at(-1), performance.now()];
    let window = seen.get(message);
    if (!window || now - window.since > REPEATS.windowMs) {
      const leftOut = (window?.count ?? 0) - REPEATS.perWindow;
      if (leftOut > 0) Reflect.apply(write, this, [{ leftOut }, message]);
      if (seen.size >= 100) seen.clear();
      window = { since: now, count: 0 };
      seen.set(message, window);
    }
    if (++window.count <= REPEATS.perWindow) Reflect.apply(write, this, args);
  };
}

/** One JSON object a line. */
export const loggingOptions = (stream: Pick<Writable, 'write'>, level: LogLevel) => ({
  logController: new QuietController({ disableRequestLogging: true }),
  childLoggerFactory: (shared: FastifyBaseLogger) => shared,
  logger: {
    level,
    stream,
    base: { pid: process.pid },
    timestamp: () => `,"time":"${new Date().toISOString()}"`,
    formatters: { level: (label: string) => ({ level: label }) },
    serializers: { err: describeError, req: () => undefined, res: () => undefined },
    hooks: { logMethod: repeatLimiter() },
  },
});
