import { Anchor, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconArrowLeft } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useSession } from '../api/session.ts';

export function usePageTitle(title: string) {
  const { needsSetup, libraryName } = useSession().library;
  useDocumentTitle(`${title} · ${needsSetup ? 'Lendonce' : libraryName}`);
}

interface Props {
  title: string;
  hint?: ReactNode;
  /** Buttons beside the title. */
  actions?: ReactNode;
  children?: ReactNode;
}

function Heading({ title, hint, actions, order }: Props & { order: 1 | 2 }) {
  return (
    <Group justify="space-between" align={hint ? 'start' : 'center'} gap="sm">
      <div style={{ minWidth: 0 }}>
        <Title order={order} size={order === 1 ? '1.75rem' : 'h4'}>
          {title}
        </Title>
        {hint && (
          <Text component="div" c="dimmed" size={order === 1 ? 'md' : 'sm'} mt={2}>
            {hint}
          </Text>
        )}
      </div>
      {actions && <Group gap="xs">{actions}</Group>}
    </Group>
  );
}

export function BackLink({ to, label, state }: { to: string; label: string; state?: unknown }) {
  return (
    <Anchor
      renderRoot={(props) => <Link {...props} href={to} state={state} />}
      size="sm"
      fw={500}
      w="fit-content"
      display="block"
      mb={6}
    >
      <Group component="span" gap={4}>
        <IconArrowLeft size={16} aria-hidden />
        {label}
      </Group>
    </Anchor>
  );
}

/** A page's heading, which is not printed, above its evenly spaced content. */
export function Page({
  back,
  children,
  ...heading
}: Props & { back?: { to: string; label: string } }) {
  usePageTitle(heading.title);
  return (
    <Stack gap="lg">
      <div className="screen-only">
        {back && <BackLink {...back} />}
        <Heading {...heading} order={1} />
      </div>
      {children}
    </Stack>
  );
}

/** A titled card on a page. */
export function Panel({ children, ...heading }: Props) {
  return (
    <Paper component="section" aria-label={heading.title}>
      <Stack>
        <Heading {...heading} order={2} />
        {children}
      </Stack>
    </Paper>
  );
}
