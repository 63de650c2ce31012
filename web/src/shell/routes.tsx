import { matchRoute, Redirect, Route, useLocation, useRouter } from 'wouter';
import { may, type Session, useSession } from '../api/session.ts';
import { signInPath } from '../components/account/destination.ts';
import { CrashGuard, DeadEnd } from '../components/layout/dead-ends.tsx';
import { startOutbox } from '../components/scans/desk-outbox.ts';
import { Frame } from './frame.tsx';
import { homeOf, mayOpen, PAGES } from './pages.ts';
import { Screen } from './screen.tsx';

/** Where this session must go in place of the path, if anywhere. */
function detour(session: Session, path: string) {
  const only = session.library.needsSetup ? '/setup' : session.role === 'kiosk' && '/kiosk';
  if (only) return path === only ? undefined : only;
  return path === '/' ? homeOf(session) : undefined;
}

export function Routes() {
  const session = useSession();
  const { parser } = useRouter();
  const [path] = useLocation();
  if (session.me && may(session, 'desk')) startOutbox(session.me.id);
  const elsewhere = detour(session, path);
  if (elsewhere) return <Redirect key={elsewhere} to={elsewhere} replace />;

  const route = PAGES.find((entry) => matchRoute(parser, entry.path, path)[0]);
  if (!route || !mayOpen(session, route)) {
    if (route && session.role === 'visitor') return <Redirect to={signInPath()} replace />;
    return (
      <Frame>
        <DeadEnd reason={route ? 'forbidden' : 'notFound'} />
      </Frame>
    );
  }

  const screen = (
    <CrashGuard key={route.path}>
      <Route path={route.path}>
        <Screen page={route} />
      </Route>
    </CrashGuard>
  );
  return route.isBare ? screen : <Frame>{screen}</Frame>;
}
