import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Tag, type Tone } from '../../../ui/tag.tsx';
import classes from '../screen/desk.module.css';

interface Props {
  tone: Tone;
  headline: string;
  subject: string | undefined;
  details: (string | false | null | undefined)[];
  /** Who, which code and when. */
  origin: string;
  /** The buttons that settle it, or what has become of it. */
  children: ReactNode;
}

export function ScanRow({ tone, headline, subject, details, origin, children }: Props) {
  return (
    <li>
      <div className={classes.grow}>
        <Group gap="xs">
          <Tag tone={tone}>{headline}</Tag>
          <Text fw={600}>{subject}</Text>
        </Group>
        <Text mt={4}>{details.filter(Boolean).join(' ')}</Text>
        <Text size="sm" c="dimmed">
          {origin}
        </Text>
        <Group gap="xs" mt={4} mih={36}>
          {children}
        </Group>
      </div>
    </li>
  );
}
