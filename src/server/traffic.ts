import type { FastifyInstance, FastifyRequest } from 'fastify';
import { refusal } from '../../shared/errors/refusal.ts';
import { Problem } from '../errors/problem.ts';
import { logOf } from '../http/request-log.ts';
import { checkIntervalMs, type Limits } from './limits.ts';
import { routeOf } from './logging.ts';
import type { Metrics } from './metrics.ts';
import { cutOff, hasStalled, limitUnreadBody, type OpenRequest } from './open-request.ts';

/** Bodies up to this size are bounded by their number alone, so no upload crowds out a scan. */
const SMALL_BODY_BYTES = 16 * 1024;
/** A server that is too busy to work is still alive, and that is when its metrics matter. */
const NEVER_SHED = ['GET /health', 'GET /metrics'];
const SLOW_MS = 5000;

/** A body that declares no size may be as large as its route allows. */
function weightOf(request: FastifyRequest): number {
  const { headers } = request;
  const bytes = headers['transfer-encoding']
    ? request.routeOptions.bodyLimit
    : Number(headers['content-length']);
  return bytes > SMALL_BODY_BYTES ? bytes : 0;
}

const busy = (reason: 'stopping' | 'queue') =>
  new Problem(refusal('BUSY', reason), { 'retry-after': '1' });
// Made once, since shedding must cost less than serving.
const STOPPING = busy('stopping');
const FULL = busy('queue');

/** Admits, times and counts every request. One hook and one listener: this is on the hot path. */
export function watchTraffic(app: FastifyInstance, limits: Limits, metrics: Metrics) {
  const open = new Set<OpenRequest>();
  const logsEach = app.log.level === 'debug';
  let openBodyBytes = 0;
  let isStopping = false;
  app.server.maxConnections = limits.connections;
  metrics.gauge('open_requests', 'Requests being served', () => open.size);

  function end(entry: OpenRequest) {
    if (!open.delete(entry)) return;
    const { reply, route } = entry;
    openBodyBytes -= entry.weight;
    const ms = performance.now() - entry.startedAt;
    // 499 is the usual name for a caller that left before its answer.
    const status = reply.raw.headersSent ? reply.raw.statusCode : 499;
    metrics.countRequest(route, status, ms);
    const facts = { route, status, ms: Math.round(ms) };
    if (ms > SLOW_MS) logOf(reply.request).warn(facts, 'slow request');
    else if (logsEach) logOf(reply.request).debug(facts, 'request');
    if (!reply.request.raw.complete) limitUnreadBody(entry, limits);
    if (isStopping && open.size === 0) app.server.closeAllConnections();
  }

  app.addHook('onRequest', (request, reply, done) => {
    const route = routeOf(request);
    const weight = weightOf(request);
    const isFull =
      open.size >= limits.openRequests || (weight > 0 && openBodyBytes >= limits.openBodyBytes);
    const { socket } = request.raw;
    const entry: OpenRequest = { reply, socket, route, weight, startedAt: performance.now() };
    open.add(entry);
    openBodyBytes += weight;
    reply.header('x-request-id', request.id).raw.on('close', () => end(entry));

    if (isStopping) return done(STOPPING);
    if (!isFull || NEVER_SHED.includes(route)) return done();
    metrics.countShed();
    done(FULL);
  });

  const timer = setInterval(() => {
    for (const entry of open) {
      // A pipelined request whose connection closed before its turn is never told so.
      if (entry.socket.destroyed) end(entry);
      else if (hasStalled(entry, limits)) cutOff(entry);
    }
  }, checkIntervalMs(limits)).unref();

  app.addHook('preClose', async () => {
    isStopping = true;
    for (const { reply } of open) reply.header('connection', 'close');
    // Node would wait for connections that have not begun a request, as browsers keep some.
    setTimeout(() => app.server.closeAllConnections(), open.size > 0 ? limits.stopMs : 0).unref();
  });
  app.addHook('onClose', async () => clearInterval(timer));
}
