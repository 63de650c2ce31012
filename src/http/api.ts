import type { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { SignedInAccess } from '../../shared/api/access.ts';
import type { Route } from '../../shared/api/route.ts';
import { ROUTES } from '../../shared/api/routes.ts';
import { ById } from '../../shared/api/schemas.ts';
import type { ResponseOf, RouteName, RoutesWith } from '../../shared/api/types.ts';
import { ERROR_STATUS } from '../../shared/errors/codes.ts';
import type { Db } from '../db/db.ts';
import type { Operation } from '../db/operation.ts';
import { Problem } from '../errors/problem.ts';
import { isRefused, type Refused, refused } from '../errors/refused.ts';
import { acceptUploads } from './bodies.ts';
import { bodyLimitsOf } from './body-limits.ts';
import { type Call, type CallOf, pathOf } from './call.ts';
import { underKeys } from './commands.ts';
import { entityTag, JSON_TYPE, refusalResponse, toResponse, usualStatus } from './responses.ts';
import type { AnyResult, Result } from './result.ts';
import type { Services } from './services.ts';

/** Keys belong to members, so these writes need a signed-in caller. */
export type WriteName = RoutesWith<{ access: SignedInAccess }>;
type DownloadName = RoutesWith<{ responses: { 200: readonly string[] } }>;

type WriteListener = (tx: Db, name: RouteName, call: CallOf, result: AnyResult) => Promise<void>;
type Awaitable<T> = T | Promise<T>;
type Handler<Name extends RouteName, Out> = (call: Call<Name>, reply: FastifyReply) => Out;
type Answer<Json> = Promise<Json | Readable> | (undefined extends Json ? Promise<void> : never);

/** How a route turns a request into a command, and the command's outcome into its answer. */
interface CommandRoute<Name extends RouteName, Command, Outcome> {
  /** Runs before the transaction. A refusal that it returns is sent once the key has been checked. */
  toCommand(call: Call<Name>): Awaitable<Command | Refused>;
  present(outcome: Outcome, call: Call<Name>, tx: Db): Awaitable<Result<Name> | Refused>;
}

/** A repeat must get its stored response first, so a business refusal is returned, not thrown. */
function keepBusinessRefusal(error: unknown): Refused {
  if (error instanceof Problem && ERROR_STATUS[error.code] > 403) return refused(error.refusal);
  throw error;
}

/** How a feature serves the routes that `shared/api` declares. */
export class Api {
  readonly app: FastifyInstance;
  readonly services: Services;
  readonly #writeListeners: WriteListener[] = [];
  readonly #refuse;

  constructor(app: FastifyInstance, services: Services) {
    this.app = app;
    this.services = services;
    this.#refuse = services.idempotency.handler<Refused>(async (_tx, { refusal }) =>
      refusalResponse(refusal),
    );
  }

  /** A JSON read of committed rows. */
  read<Name extends RouteName>(
    name: Name,
    handler: (db: Db, call: Call<Name>, request: FastifyRequest) => Promise<ResponseOf<Name, 200>>,
  ) {
    this.#add(name, false, async (call, reply) => {
      const body = JSON.stringify(await handler(this.services.database.read, call, reply.request));
      return reply.type(JSON_TYPE).header('etag', entityTag(body)).send(body);
    });
  }

  /**
   * A keyed write in a transaction of its own; a thrown `Problem` rolls it back. Slow work that
   * needs no transaction, such as hashing a password, belongs in `prepare`.
   */
  write<Name extends WriteName, Prepared = undefined>(
    name: Name,
    handler: (tx: Db, call: Call<Name>, prepared: Prepared) => Promise<Result<Name> | Refused>,
    prepare?: (call: Call<Name>) => Promise<Prepared>,
  ) {
    type Command = { call: Call<Name>; prepared: Prepared };
    const toCommand = async (call: Call<Name>) => ({
      call,
      prepared: (await prepare?.(call)) as Prepared,
    });
    const run = (tx: Db, { call, prepared }: Command) => handler(tx, call, prepared);
    this.command<Name, Command, Result<Name> | Refused>(
      name,
      { run },
      {
        toCommand: (call) => toCommand(call).catch(keepBusinessRefusal),
        present: (result) =>
          isRefused(result) ? result : { ...result, event: result.event ?? {} },
      },
    );
  }

  /** A keyed write that becomes a command of an operation, which other routes may share. */
  command<Name extends WriteName, Command extends object, Outcome>(
    name: Name,
    operation: Operation<Command, Outcome>,
    { toCommand, present }: NoInfer<CommandRoute<Name, Command, Outcome>>,
  ) {
    const submit = underKeys(this.services.idempotency, operation);
    this.#add(name, true, async (call, reply) => {
      const command = await toCommand(call);
      if (isRefused(command)) return reply.once(this.#refuse, command);
      const respond = async (tx: Db, outcome: Outcome) => {
        const answer = await present(outcome, call, tx);
        if (isRefused(answer)) return refusalResponse(answer.refusal);
        const result = answer as AnyResult;
        if (result.show) result.location ??= `${pathOf(name, call)}/${result.id}`;
        if (result.event)
          for (const listen of this.#writeListeners) await listen(tx, name, call as CallOf, result);
        return toResponse(ROUTES[name], call, result);
      };
      return reply.once(submit, { command, respond });
    });
  }

  /** Ignores keys and runs its own transactions: signing in, and writes that hand out a secret. */
  direct<Name extends RouteName>(name: Name, handler: Handler<Name, Answer<ResponseOf<Name>>>) {
    const status = usualStatus(ROUTES[name]);
    this.#add(name, false, (call, reply) => handler(call, reply.code(status)));
  }

  /** A keyed write that calls `reply.once` itself, to send a cookie with its first answer only. */
  keyed<Name extends RouteName>(name: Name, handler: Handler<Name, Promise<FastifyReply>>) {
    this.#add(name, true, handler);
  }

  /** Answers with a file. */
  download<Name extends DownloadName>(name: Name, handler: Handler<Name, Promise<unknown>>) {
    this.#add(name, false, handler);
  }

  /** Hears of every `write` that succeeded, and each `command` that declares an event, before the commit. */
  onWrite(listener: WriteListener) {
    this.#writeListeners.push(listener);
  }

  #add<Name extends RouteName>(name: Name, isKeyed: boolean, handler: Handler<Name, unknown>) {
    const route: Route = ROUTES[name];
    const [method, url] = name.split(' ') as [string, string];
    const { query: querystring, body, uploadBytes } = route;
    const params = route.params ?? (url.includes('/:id') ? ById : undefined);
    const bodyLimits = bodyLimitsOf(method, url, route);
    const options = {
      method,
      url,
      bodyLimit: bodyLimits.bytes,
      config: { route: { ...route, name, isKeyed, bodyLimits } },
      schema: {
        ...(params && { params }),
        ...(querystring && { querystring }),
        ...(body && { body }),
      },
      handler: ({ actor, params, query, body, headers }: FastifyRequest, reply: FastifyReply) => {
        const call = { actor, params, query, body, headers, now: this.services.clock() };
        return handler(call as Call<Name>, reply);
      },
    };
    if (uploadBytes === undefined) this.app.route(options);
    else this.app.register(async (scope) => acceptUploads(scope, route).route(options));
  }
}
