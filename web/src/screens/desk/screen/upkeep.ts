import { useWindowEvent } from '@mantine/hooks';
import { useEffect } from 'react';
import { deskEntries } from '../../../components/scans/desk-outbox.ts';
import { isPending } from '../../../components/scans/desk-scan.ts';
import { useAddressValue } from '../../../ui/address.ts';
import { hasTurnsWaiting } from '../../../ui/scanner/turns.ts';
import { goOffline, isOffline } from '../station/connection.ts';
import { refreshRoster } from '../station/roster.ts';
import { rest, scan, setMode } from '../station/scanning.ts';
import { presence, station } from '../station/station.ts';
import { useErasures } from '../use-erasures.ts';

const ROSTER_REFRESH_MS = 5 * 60 * 1000;
const FORGET_MEMBER_MS = 2 * 60 * 1000;

function useOfflineReadiness() {
  const offline = isOffline.useValue();
  useEffect(() => {
    if (offline) return;
    refreshRoster();
    const timer = setInterval(refreshRoster, ROSTER_REFRESH_MS);
    return () => clearInterval(timer);
  }, [offline]);

  const isStuck = deskEntries.useValue().some((entry) => isPending(entry) && entry.error);
  useEffect(() => {
    if (isStuck) goOffline();
  }, [isStuck]);

  useEffect(() => {
    // Where it cannot be had, the warning below takes its place.
    navigator.serviceWorker?.register('/app/service-worker.js').catch(() => {});
    // Fetched now, so that it opens offline too.
    import('../resolve/resolve.tsx').catch(() => {});
  }, []);

  // Without a service worker, which plain HTTP rules out, the page cannot load again while offline.
  useWindowEvent('beforeunload', (event) => {
    if (hasTurnsWaiting() || (offline && !navigator.serviceWorker?.controller))
      event.preventDefault();
  });
}

function useForgetting() {
  const present = station.useValue();
  useEffect(() => {
    if (!present.member) return;
    const timer = setTimeout(rest, FORGET_MEMBER_MS);
    return () => clearTimeout(timer);
  }, [present]);
  useEffect(() => rest, []);
}

function usePresence() {
  useEffect(() => {
    presence.isDeskOpen = true;
    return () => {
      presence.isDeskOpen = false;
    };
  }, []);
}

/** Another page can open the desk with a member. */
function useCardInAddress() {
  const [card, setCard] = useAddressValue('card');
  useEffect(() => {
    if (!card) return;
    setCard('');
    setMode('lend');
    scan(card);
  });
}

/** What the desk does unasked while it is open. It draws nothing. */
export function Upkeep() {
  useOfflineReadiness();
  useForgetting();
  useErasures();
  usePresence();
  useCardInAddress();
  return null;
}
