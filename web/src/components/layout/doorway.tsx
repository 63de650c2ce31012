import { Paper, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { usePageTitle } from '../../ui/page.tsx';
import { Brand } from './brand.tsx';
import classes from './doorway.module.css';
import { Preferences } from './preferences.tsx';

export const WIDE_BUTTON = { fullWidth: true, size: 'md' };

interface Props {
  title: string;
  hint?: ReactNode;
  /** Shown under the card. */
  footer?: ReactNode;
  children?: ReactNode;
}

/** A single card on an empty page, for whatever comes before signing in. */
export function Doorway({ title, hint, footer, children }: Props) {
  usePageTitle(title);
  return (
    <div className={classes.doorway}>
      <header>
        <Brand />
        <Preferences />
      </header>
      <main>
        <Paper p="xl" shadow="xs">
          <Stack>
            <div>
              <Title size="h2">{title}</Title>
              {hint && (
                <Text c="dimmed" mt={6}>
                  {hint}
                </Text>
              )}
            </div>
            {children}
          </Stack>
        </Paper>
        {footer && (
          <Text component="div" ta="center" size="sm" c="dimmed" mt="md">
            {footer}
          </Text>
        )}
      </main>
    </div>
  );
}
