import { Center, MantineProvider } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { QueryClientProvider } from '@tanstack/react-query';
import { useEffect, useMemo } from 'react';
import { Router } from 'wouter';
import { queries } from '../api/client.ts';
import { pageMeta, SessionContext, useSessionQuery } from '../api/session.ts';
import { browserLanguage, type Language, LanguageContext } from '../language/language.ts';
import { Failure } from '../parts/loaded.tsx';
import { Toasts } from '../parts/toasts.tsx';
import { Routes } from './routes.tsx';
import { THEME } from './theme.ts';

const styleNonce = pageMeta('style-nonce');

function Library() {
  const { data: session, error, refetch } = useSessionQuery();
  const [chosen, setLanguage] = useLocalStorage<Language | undefined>({
    key: 'lendonce-language',
    getInitialValueInEffect: false,
  });
  const usual = session?.library.needsSetup ? undefined : session?.library.language;
  const language = chosen ?? usual ?? browserLanguage();
  const choice = useMemo(() => ({ language, setLanguage }), [language, setLanguage]);
  useEffect(() => {
    document.documentElement.lang = language;
  }, [language]);

  return (
    <LanguageContext value={choice}>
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
      <Toasts />
    </LanguageContext>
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
