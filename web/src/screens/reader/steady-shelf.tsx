// A second tap is aimed at what the first one hit. So from the reader's first tap on, nothing on
// their pages moves: rows keep their places, also through a reload, and new ones come last.
import { useWindowEvent } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import type { Shelf } from '../../../../shared/api/shelf.ts';
import { get } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { useSession } from '../../api/session.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { arrange, type Place } from './places.ts';

/** Whoever comes back to the page after this long looks at it afresh. */
const KEPT_MS = 10 * 60_000;

export interface Layout {
  places: Place[];
  /** As it was at the first tap, since its notices take up room. */
  standing: Shelf['standing'];
}

interface Kept extends Layout {
  memberId: number | undefined;
  tappedAt: number;
}

function recall(memberId: number | undefined): Kept | undefined {
  const kept: Kept | undefined = history.state?.shelf;
  return kept && kept.memberId === memberId && Date.now() - kept.tappedAt < KEPT_MS
    ? kept
    : undefined;
}

/** Reads the signed-in reader's loans and holds, and says where each stands. */
export function SteadyShelf({
  children,
}: {
  children: (shelf: Shelf, layout: Layout) => ReactNode;
}) {
  const memberId = useSession().me?.id;
  const read = useRead(get('/me/shelf'));
  const [kept, setKept] = useState(() => recall(memberId));
  useWindowEvent('visibilitychange', () => setKept(recall(memberId)));

  function keep(layout: Layout) {
    const shelf = { ...layout, memberId, tappedAt: Date.now() };
    history.replaceState({ ...history.state, shelf }, '');
    setKept(shelf);
  }

  return (
    <Loaded read={read}>
      {(shelf) => {
        const layout = { places: arrange(shelf, kept?.places), standing: (kept ?? shelf).standing };
        const noteTap = ({ target }: { target: EventTarget }) => {
          if (target instanceof Element && target.closest('button')) keep(layout);
        };
        return <div onClickCapture={noteTap}>{children(shelf, layout)}</div>;
      }}
    </Loaded>
  );
}
