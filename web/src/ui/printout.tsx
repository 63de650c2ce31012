import { Button } from '@mantine/core';
import { IconPrinter } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import { type ListCall, readAll } from '../api/reads.ts';
import { t } from '../i18n/messages.ts';
import { toastFailure } from './toasts.tsx';

/** Prints a whole list, of which the screen shows a page: `button` fetches it into `printout`. */
export function usePrintout<Item>(list: ListCall<Item>, draw: (items: Item[]) => ReactNode) {
  const [items, setItems] = useState<Item[]>();
  const fetching = useMutation({
    mutationFn: () => readAll(list),
    onSuccess(all) {
      flushSync(() => setItems(all));
      addEventListener('afterprint', () => setItems(undefined), { once: true });
      window.print();
    },
    onError: toastFailure,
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
    printout: items && <div className="print-only">{draw(items)}</div>,
    /** For the page on the screen, which the printout replaces. */
    className: items && 'screen-only',
  };
}
