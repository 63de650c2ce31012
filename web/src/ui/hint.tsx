import { Text, type TextProps } from '@mantine/core';
import type { ReactNode } from 'react';

/** Small, quiet text. */
export function Hint(props: TextProps & { children: ReactNode }) {
  return <Text size="sm" c="dimmed" {...props} />;
}
