import type { Context, MiddlewareHandler } from 'hono';
import type { Write } from './context/write-context.ts';
import { type Exchange, serve } from './http/serve.ts';
import { readResponse, toResponse, type WebOptions, webProtocol } from './http/web.ts';
import type { Operation } from './write.ts';

export type HonoOptions<Tx> = WebOptions<Tx, Context>;

/** Gives the middleware `once`. After it, `c.var` has `tx`, `afterCommit` and `derivedKey`. */
export function honoOnce<Tx>(options: HonoOptions<Tx>) {
  const { protocol, identify } = webProtocol(options);
  const { idempotency } = options;
  const captured = (c: Context) => readResponse(c.res, idempotency.settings.maxResponseBytes);

  /** A validator that came first has used up the request, and Hono has kept its body. */
  const keptBody = async ({ req }: Context) =>
    req.raw.bodyUsed ? Buffer.from(await req.arrayBuffer()) : undefined;

  async function answer(c: Context, run: Exchange['run']): Promise<Response> {
    c.res.headers.set('idempotency-retention', protocol.retention);
    const earlier = new Headers(c.res.headers);
    try {
      const outcome = await serve(protocol, {
        identify: async () => identify(c, c.req.raw, await keptBody(c)),
        run,
        answerError: (error) =>
          c.error && error === c.error ? captured(c) : Promise.reject(error),
      });
      replace(c, toResponse(outcome, earlier));
    } catch (error) {
      // Hono has already answered the handler's own error.
      if (c.error && error === c.error) return c.res;
      replace(c, new Response(null, { status: 500, headers: earlier }));
      throw error;
    }
    return c.res;
  }

  const once: MiddlewareHandler<{ Variables: Write<Tx> }> = async (c, next) => {
    await answer(c, (identity) =>
      idempotency.respond(identity, async (write) => {
        c.set('tx', write.tx);
        c.set('afterCommit', write.afterCommit);
        c.set('derivedKey', write.derivedKey);
        await next();
        if (c.error) throw c.error;
        if (!c.finalized) throw new TypeError('A handler must return a Response.');
        return captured(c);
      }),
    );
  };

  /** A route for an operation of `idempotency.batchHandler`. */
  const command =
    <Command>(
      operation: Operation<Command>,
      toCommand: (c: Context) => Command | Promise<Command>,
    ) =>
    (c: Context) =>
      answer(c, async (identity) => operation(await toCommand(c), identity));

  return Object.assign(once, { command });
}

/** Assigning alone would carry over the old headers: cookies of work that was undone. */
function replace(c: Context, response: Response): void {
  c.res = undefined;
  c.res = response;
}
