import { Group, Stack, Text } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import classes from './ui.module.css';

interface Props {
  icon: Icon;
  title: string;
  hint?: ReactNode;
  /** Buttons that lead on from here. */
  children?: ReactNode;
}

export function Empty({ icon: Emblem, title, hint, children }: Props) {
  return (
    <Stack align="center" gap={6} py={40} px="md" ta="center">
      <div className={classes.emblem}>
        <Emblem size={30} stroke={1.5} aria-hidden />
      </div>
      <Text fw={600} size="lg" mt={6}>
        {title}
      </Text>
      {hint && (
        <Text c="dimmed" maw={440}>
          {hint}
        </Text>
      )}
      {children && (
        <Group justify="center" mt="sm">
          {children}
        </Group>
      )}
    </Stack>
  );
}
