import { networkInterfaces } from 'node:os';
import type { FastifyRequest } from 'fastify';

const LOOPBACK = /^(127(\.\d+){3}|::1|\[::1\]|(.+\.)?localhost)$/i;

/**
 * Whether a request may come from the server's own computer, whose clock proves nothing. The name
 * that it asked for counts too: a container sees its host under the address of a gateway.
 */
export function isOwnComputer({ ip, hostname }: Pick<FastifyRequest, 'ip' | 'hostname'>): boolean {
  const address = ip.replace(/^::ffff:|%.*$/gi, '');
  if (LOOPBACK.test(address) || LOOPBACK.test(hostname)) return true;
  try {
    const own = Object.values(networkInterfaces()).flat();
    return own.some((entry) => entry?.address === address);
  } catch {
    // A sandboxed service may not list its addresses.
    return true;
  }
}
