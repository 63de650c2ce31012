import { Button } from '@mantine/core';
import { IconPrinter } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import { readAll } from '../api/read-all.ts';
import { t } from '../i18n/messages.ts';
import type { PagedProps } from './paged.tsx';
import { useFailureToast } from './toasts.tsx';

interface Props<Item> extends Omit<PagedProps, 'empty'> {
  children: (items: Item[]) => ReactNode;
}

/** Prints a whole list, of which the screen shows a page: `button` fetches it into `printout`. */
export function usePrintout<Item>({ path, query, children }: Props<Item>) {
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
        {t('staff:print')}
      </Button>
    ),
    printout: items && <div className="print-only">{children(items)}</div>,
    /** For the page on the screen, which the printout replaces. */
    className: items && 'screen-only',
  };
}
