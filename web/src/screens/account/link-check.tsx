import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Call } from '../../api/calls.ts';
import { dataOf } from '../../api/client.ts';
import { Failure, Waiting } from '../../ui/loaded.tsx';

/** Asks about a link as soon as it is opened, and not again once it has been used here. */
export const useLinkCheck = <Terms,>(check: Call<Terms>) =>
  useQuery({
    queryKey: ['link', check.path, check.body],
    queryFn: () => dataOf(check),
    staleTime: 'static',
  });

interface Props<Terms> {
  check: Call<Terms>;
  children: (terms: Terms) => ReactNode;
}

/** Shows what a link leads to only if it works, and otherwise why it does not. */
export function WorkingLink<Terms>({ check, children }: Props<Terms>) {
  const { data, error, refetch } = useLinkCheck(check);
  if (data !== undefined) return children(data);
  return error ? <Failure error={error} onRetry={refetch} /> : <Waiting />;
}
