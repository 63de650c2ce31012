import { Center, MantineProvider } from '@mantine/core';
import { QueryClientProvider } from '@tanstack/react-query';
import { Router } from 'wouter';
import { queries } from '../api/client.ts';
import { pageMeta, SessionContext, useSessionQuery } from '../api/session.ts';
import { browserLanguage, useLoadedLanguage } from '../i18n/language.ts';
import { Failure } from '../ui/loaded.tsx';
import { Toasts } from '../ui/toasts.tsx';
import { UnsettledWrites } from '../ui/unsettled-writes.tsx';
import { Routes } from './routes.tsx';
import { THEME } from './theme.ts';

const styleNonce = pageMeta('style-nonce');

function Library() {
  const { data: session, error, refetch } = useSessionQuery();
  const usual =
    session && !session.library.needsSetup
      ? (session.me?.language ?? session.library.language)
      : undefined;
  // Until the server has answered, the browser's language may not be the one to download.
  const language = useLoadedLanguage(usual ?? (session || error ? browserLanguage() : undefined));
  if (!language) return null;

  return (
    <>
      {session && (
        <SessionContext value={session}>
          <Routes />
        </SessionContext>
      )}
      {!session && error && (
        <Center component="main" mih="80vh" p="md">
          <Failure error={error} onRetry={refetch} />
        </Center>
      )}
      <UnsettledWrites />
      <Toasts />
    </>
  );
}

export function App() {
  return (
    <MantineProvider theme={THEME} defaultColorScheme="auto" getStyleNonce={() => styleNonce}>
      <QueryClientProvider client={queries}>
        <Router base="/app">
          <Library />
        </Router>
      </QueryClientProvider>
    </MantineProvider>
  );
}
