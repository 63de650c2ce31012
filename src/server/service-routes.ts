import type { Api } from '../http/api.ts';

export function serviceRoutes(api: Api) {
  api.direct('GET /health', async () => ({ status: 'ok' as const }));

  api.direct('GET /openapi.json', async () => api.app.swagger() as { openapi: string });
}
