import { Type } from '@sinclair/typebox';
import { defineRoutes } from './route.ts';

const Outcome = Type.Object({
  key: Type.String(),
  status: Type.Integer(),
  headers: Type.Record(Type.String(), Type.String()),
  body: Type.Unknown({ description: 'The JSON of the first response, or null' }),
});

export const SERVICE_ROUTES = defineRoutes({
  'GET /ready': {
    access: 'anyone',
    summary: 'Tell whether this server can take requests: its database answers, and it has room',
    responses: { 200: Type.Object({ status: Type.Literal('ready') }) },
    refusals: ['BUSY'],
  },
  'GET /metrics': {
    access: 'admin',
    summary: "Get this server's metrics in the Prometheus text format",
    responses: { 200: ['text/plain'] },
  },
  'GET /requests/:key': {
    access: 'member',
    summary: 'Get the stored outcome of one of your keys',
    params: Type.Object({ key: Type.String() }),
    responses: { 200: Outcome },
    refusals: ['REQUEST_NOT_FOUND', 'IDEMPOTENCY_RESULT_ERASED'],
  },
  'POST /requests/cancel': {
    access: 'signed-in',
    summary: 'Spend the key of an unanswered write, so that the write can no longer happen',
    responses: { 204: null },
  },
  'GET /health': {
    access: 'anyone',
    summary: 'Tell whether the process is alive',
    responses: { 200: Type.Object({ status: Type.Literal('ok') }) },
  },
  'GET /openapi.json': {
    access: 'anyone',
    summary: 'Get this description of the API',
    responses: { 200: Type.Object({ openapi: Type.String() }) },
  },
});
