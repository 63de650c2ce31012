import { randomUUID } from 'node:crypto';
import { Agent, type IncomingMessage, type RequestOptions, request } from 'node:http';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';

/** Any JSON answer: the benchmark takes what it needs from it. */
export type Answer = ReturnType<typeof JSON.parse>;

/** Calls one server as one person, and keeps each call's time under its route. */
export class Stopwatch {
  readonly times: Map<string, number[]>;
  readonly url: string;
  readonly headers: Record<string, string>;
  readonly #agent = new Agent({ keepAlive: true });

  constructor(url: string, token?: string, times = new Map<string, number[]>()) {
    this.url = url;
    this.headers = token ? { authorization: `Bearer ${token}` } : {};
    this.times = times;
  }

  /** The same person, whose times do not count with these. */
  unrecorded() {
    const other = new Stopwatch(this.url);
    Object.assign(other.headers, this.headers);
    return other;
  }

  /** Someone who has only a cookie, and whose times count with these. */
  async visitor() {
    const visitor = new Stopwatch(this.url, undefined, this.times);
    await visitor.call('GET /csrf');
    return visitor;
  }

  async time<T>(name: string, work: () => Promise<T>): Promise<T> {
    const started = performance.now();
    const result = await work();
    this.times.set(name, [...(this.times.get(name) ?? []), performance.now() - started]);
    return result;
  }

  /** `route` is as in `GET /loans/{id}`, and `values` fill its braces. Bytes are sent as they are. */
  call(route: string, values: Record<string, unknown> = {}, body?: object): Promise<Answer> {
    const [method, path] = route
      .replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(String(values[name])))
      .split(' ');
    const isRaw = body instanceof Uint8Array || body instanceof Readable;
    const headers = {
      ...this.headers,
      ...(method !== 'GET' && { 'idempotency-key': String(values.key ?? randomUUID()) }),
      ...(body && { 'content-type': isRaw ? 'application/octet-stream' : 'application/json' }),
    };
    return this.time(route, () =>
      this.#send(
        route,
        `${this.url}${path}`,
        { method, headers },
        isRaw ? body : JSON.stringify(body),
      ),
    );
  }

  async #send(
    route: string,
    url: string,
    options: RequestOptions,
    body?: string | Uint8Array | Readable,
  ) {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const sending = request(url, { ...options, agent: this.#agent }, resolve).on('error', reject);
      if (body instanceof Readable) body.pipe(sending);
      else sending.end(body);
    });
    if (!response.headers['content-type']?.includes('json')) return finished(response.resume());
    const answer = await json(response);
    if (Number(response.statusCode) >= 400) throw new Error(`${route}: ${JSON.stringify(answer)}`);
    this.#keepSession(route, response, answer);
    return answer;
  }

  #keepSession(route: string, { headers }: IncomingMessage, answer: Answer) {
    const cookie = headers['set-cookie']?.[0]?.split(';')[0];
    if (!cookie) return;
    this.headers.cookie = cookie;
    this.headers['x-csrf-token'] = route === 'GET /csrf' ? answer.token : answer.csrfToken;
  }
}
