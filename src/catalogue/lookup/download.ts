import { Problem, problem } from '../../errors/problem.ts';

const MAX_REDIRECTS = 4;

/** One service, for the length of one look-up. */
export interface Service {
  name: string;
  url: string;
  /** The domains that its covers come from. */
  domains: string[];
  userAgent: string;
  signal: AbortSignal;
}

/** The bytes at one of the service's addresses. No failure quotes it, since it may hold a key. */
export async function download(service: Service, address: string, maxBytes: number) {
  try {
    const response = await follow(service, address);
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > maxBytes) throw problem('LOOKUP_FAILED', 'tooLong', { service: service.name });
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (error instanceof Problem) throw error;
    const code = service.signal.aborted ? 'LOOKUP_TIMED_OUT' : 'LOOKUP_OFFLINE';
    throw problem(code, 'service', { service: service.name });
  }
}

async function follow(service: Service, address: string): Promise<Response> {
  let url = new URL(address, service.url);
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const response = await fetch(within(service, url), {
      redirect: 'manual',
      signal: service.signal,
      headers: { 'user-agent': service.userAgent },
    });
    if (response.ok) return response;
    await response.body?.cancel();
    const location = response.headers.get('location');
    if (!location)
      throw problem('LOOKUP_FAILED', 'status', { service: service.name, status: response.status });
    url = new URL(location, url);
  }
  throw problem('LOOKUP_FAILED', 'redirects', { service: service.name });
}

/** Anyone can edit a record, so an address in one must not lead this server elsewhere. */
function within(service: Service, url: URL): string {
  if (url.origin === new URL(service.url).origin) return url.href;
  if (service.domains.some((domain) => `.${url.host}`.endsWith(`.${domain}`))) {
    return `https://${url.host}${url.pathname}${url.search}`;
  }
  throw problem('LOOKUP_FAILED', 'otherSite', { service: service.name });
}
