import type { RetryOptions } from '@lendonce/client';
import { useQuery } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { type Access, hasAccess } from '../../../shared/api/access.ts';
import type { Member } from '../../../shared/api/members.ts';
import type { ResponseOf } from '../../../shared/api/types.ts';
import { get } from './calls.ts';
import { api, dataOf, isRefusal, SESSION_KEY } from './client.ts';
import { deskMemory } from './desk-memory.ts';
import { recallUnsettled } from './unsettled.ts';

export interface Session {
  library: ResponseOf<'GET /library'>;
  me: Member | undefined;
  role: Member['role'] | 'kiosk' | 'visitor';
}

export const SessionContext = createContext<Session | undefined>(undefined);

export const useSession = () => use(SessionContext) as Session;

export const may = ({ role }: Session, access: Access) =>
  access === 'anyone' || (role !== 'visitor' && hasAccess({ role }, access));

export const pageMeta = (name: string) =>
  document.querySelector(`meta[name="${name}"]`)?.getAttribute('content') ?? '';

/** Loads the app afresh, so that nothing of the last person stays in its memory. */
export function restartAt(path: string): Promise<never> {
  location.replace(`/app${path}`);
  return new Promise(() => {});
}

/** The same at the present address, which `restartAt` would not reload if it has a #. */
export function restart(): Promise<never> {
  location.reload();
  return new Promise(() => {});
}

async function whoIsHere(patience: RetryOptions): Promise<Omit<Session, 'library'>> {
  try {
    const me = await dataOf(get('/me'), patience);
    return { me, role: me.role };
  } catch (error) {
    if (isRefusal(error, 'UNAUTHENTICATED')) return { me: undefined, role: 'visitor' };
    if (isRefusal(error, 'FORBIDDEN')) return { me: undefined, role: 'kiosk' };
    throw error;
  }
}

async function askServer(patience: RetryOptions): Promise<Session> {
  const [library, who] = await Promise.all([
    dataOf(get('/library'), patience),
    whoIsHere(patience),
  ]);
  const session = { library, ...who };
  if (may(session, 'desk')) deskMemory.keep('session', session);
  else deskMemory.forget();
  return session;
}

/** A desk that can open from memory does not wait long for a server that may be away. */
const DESK_PATIENCE = { retries: 0, timeoutMs: 4000 };

let first: Session | undefined;

export const signedInId = () => first?.me?.id;

function writeAs({ role, me }: Session, csrfToken?: string) {
  const user = role === 'kiosk' ? undefined : (me?.id ?? null);
  return api.init({ csrfUrl: '/csrf', csrfBound: true, csrfToken, user });
}

/** No write then leaves until the server has answered a read, so an unsent one is known to be so. */
export const dropCsrfToken = () => first && writeAs(first);

async function loadSession(): Promise<Session> {
  const recalled = deskMemory.recall<Session>('session');
  const session = await (recalled
    ? askServer(DESK_PATIENCE).catch(() => recalled)
    : askServer({ retries: 1 }));
  if (!first) {
    await writeAs(session, pageMeta('_csrf'));
    first = session;
    recallUnsettled(signedInId());
  } else if (first.me?.id !== session.me?.id || first.role !== session.role) {
    location.reload();
    return first;
  }
  return session;
}

export const useSessionQuery = () => useQuery({ queryKey: SESSION_KEY, queryFn: loadSession });
