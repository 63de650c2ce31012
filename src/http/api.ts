import type { Readable } from 'node:stream';
import type { Operation } from '@lendonce/idempotency';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { SignedInAccess } from '../../shared/api/access.ts';
import type { Route } from '../../shared/api/route.ts';
import { ROUTES } from '../../shared/api/routes.ts';
import type { ResponseOf, RouteName, RoutesWith } from '../../shared/api/types.ts';
import { ERROR_STATUS } from '../../shared/errors/codes.ts';
import type { Db } from '../db/db.ts';
import { Problem } from '../errors/problem.ts';
import { acceptUploads } from './bodies.ts';
import type { Call, CallOf } from './call.ts';
import { entityTag, JSON_TYPE, refusalResponse, toResponse, usualStatus } from './responses.ts';
import type { AnyResult, Result } from './result.ts';
import type { Services } from './services.ts';

/** Keys belong to members, so only a signed-in caller can make a keyed write. */
export type WriteName = RoutesWith<{ access: SignedInAccess }>;
type DownloadName = RoutesWith<{ responses: { 200: readonly string[] } }>;

type WriteListener = (tx: Db, name: RouteName, call: CallOf, result: AnyResult) => Promise<void>;
type Handler<Name extends RouteName, Out> = (call: Call<Name>, reply: FastifyReply) => Out;
type Answer<Json> = Promise<Json | Readable> | (undefined extends Json ? Promise<void> : never);

/** Left for the handler to answer, since a repeat must get its stored response first. */
function keepBusinessRefusal(error: unknown): Problem {
  if (error instanceof Problem && ERROR_STATUS[error.code] > 403) return error;
  throw error;
}

/** How a feature serves the routes that `shared/api` declares. */
export class Api {
  readonly app: FastifyInstance;
  readonly services: Services;
  readonly #writeListeners: WriteListener[] = [];

  constructor(app: FastifyInstance, services: Services) {
    this.app = app;
    this.services = services;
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
    handler: (tx: Db, call: Call<Name>, prepared: Prepared) => Promise<Result<Name>>,
    prepare?: (call: Call<Name>) => Promise<Prepared>,
  ) {
    const operation = this.services.idempotency.handler<[Call<Name>, Prepared | Problem]>(
      async (tx, [call, prepared]) => {
        if (prepared instanceof Problem) return refusalResponse(prepared.refusal);
        try {
          const result = (await handler(tx, call, prepared)) as AnyResult;
          for (const listen of this.#writeListeners) await listen(tx, name, call as CallOf, result);
          return await toResponse(ROUTES[name], call, result);
        } catch (error) {
          if (error instanceof Problem) return refusalResponse(error.refusal);
          throw error;
        }
      },
    );
    this.command(name, operation, async (call) => {
      const prepared = await prepare?.(call).catch(keepBusinessRefusal);
      return [call, prepared] as [Call<Name>, Prepared | Problem];
    });
  }

  /** A keyed write that becomes a command of an operation, which other routes may share. */
  command<Name extends WriteName, Command>(
    name: Name,
    operation: Operation<Command>,
    toCommand: (call: Call<Name>) => NoInfer<Command> | Promise<NoInfer<Command>>,
  ) {
    this.#add(name, true, async (call, reply) => reply.once(operation, await toCommand(call)));
  }

  /** Ignores keys and runs its own transactions: signing in, and writes that hand out a secret. */
  direct<Name extends RouteName>(name: Name, handler: Handler<Name, Answer<ResponseOf<Name>>>) {
    const status = usualStatus(ROUTES[name]);
    this.#add(name, false, (call, reply) => handler(call, reply.code(status)));
  }

  /** Answers with a file. */
  download<Name extends DownloadName>(name: Name, handler: Handler<Name, Promise<unknown>>) {
    this.#add(name, false, handler);
  }

  /** Hears of every `write` that succeeded, inside its transaction. */
  onWrite(listener: WriteListener) {
    this.#writeListeners.push(listener);
  }

  #add<Name extends RouteName>(name: Name, isKeyed: boolean, handler: Handler<Name, unknown>) {
    const route: Route = ROUTES[name];
    const [method, url] = name.split(' ') as [string, string];
    const { params, query: querystring, body, uploadBytes } = route;
    const options = {
      method,
      url,
      config: { route: { ...route, name, isKeyed } },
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
