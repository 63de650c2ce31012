import { Anchor, type AnchorProps, Button, type ButtonProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';

interface Target {
  to: string;
  children: ReactNode;
}

export function TextLink({ to, ...look }: Target & AnchorProps) {
  return <Anchor component={Link} href={to} fz="inherit" fw={500} {...look} />;
}

export function ButtonLink({ to, ...look }: Target & ButtonProps) {
  return <Button component={Link} href={to} {...look} />;
}

/** For any way on but the page's main one. */
export function SecondaryLink(props: Target & ButtonProps) {
  return <ButtonLink variant="default" {...props} />;
}
