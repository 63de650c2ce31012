import { Button } from '@mantine/core';
import { IconPrinter } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import { readAll } from '../api/read-all.ts';
import { useWords } from '../language/words.ts';
import type { PagedProps } from '../parts/paged.tsx';
import { useFailureToast } from '../parts/toasts.tsx';
import { STAFF } from './words.ts';

interface Props<Item> extends Omit<PagedProps, 'empty'> {
  children: (items: Item[]) => ReactNode;
}

/** Prints a whole list, of which the screen shows a page: `button` fetches it into `printout`. */
export function usePrintout<Item>({ path, query, children }: Props<Item>) {
  const { print } = useWords(STAFF);
  const [items, setItems] = useState<Item[]>();
  const fetching = useMutation({
    mutationFn: () => readAll<Item>(path, query),
    onSuccess(all) {
      flushSync(() => setItems(all));
      addEventListener('afterprint', () => setItems(undefined), { once: true });
      window.print();
    },
    onError: useFailureToast(),
  });
  return {
    button: (
      <Button
        leftSection={<IconPrinter size={18} aria-hidden />}
        loading={fetching.isPending}
        onClick={() => fetching.mutate()}
      >
        {print}
      </Button>
    ),
    printout: items && <div className="print-only">{children(items)}</div>,
    /** For the page on the screen, which the printout replaces. */
    className: items && 'screen-only',
  };
}
