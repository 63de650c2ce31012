import { Group } from '@mantine/core';
import { useLocation, useParams } from 'wouter';
import type { Stocktake } from '../../../../src/circulation/stocktake/stocktake.ts';
import { useRead } from '../../api/reads.ts';
import { dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { Loaded } from '../../parts/loaded.tsx';
import { TabbedPage, useViews } from '../../parts/tabs.tsx';
import { useUnsentScans } from '../scanning/outbox.ts';
import { UnsentScans } from '../scanning/unsent-scans.tsx';
import { Discrepancies } from './discrepancies.tsx';
import { Missing } from './missing.tsx';
import { Scanning } from './scanning.tsx';
import { useNaming } from './stocktake.ts';
import { WORDS } from './words.ts';

function Views({ stocktake }: { stocktake: Stocktake }) {
  const t = useWords(WORDS);
  const [, navigate] = useLocation();
  const { nameOf, scopeOf } = useNaming();
  const { id, finishedAt, scanned } = stocktake;
  const path = `/stocktakes/${id}`;
  const { scan: _scan, ...results } = t.lists;
  const { view, ...tabs } = useViews<keyof typeof t.lists>(path, finishedAt ? results : t.lists);
  const { waiting } = useUnsentScans(path);
  const finish = !finishedAt && (
    <Action
      disabled={waiting.length > 0}
      request={['POST', `${path}/finish`]}
      confirm={{ title: t.finishQuestion, text: t.finishText }}
    >
      {t.finish}
    </Action>
  );
  return (
    <TabbedPage
      {...tabs}
      title={nameOf(stocktake)}
      hint={dotted(scopeOf(stocktake), t.scannedCount(scanned), finishedAt && t.finished)}
      back={{ to: '/stocktakes', label: t.title }}
      actions={finish}
    >
      {view === 'scan' ? <Scanning path={path} /> : <UnsentScans subject={path} />}
      {view === 'missing' && <Missing stocktake={stocktake} />}
      {(view === 'unexpected' || view === 'on-loan') && (
        <Discrepancies key={view} path={path} list={view} />
      )}
      <Group className="screen-only">
        <Action
          variant="subtle"
          color="red"
          request={['DELETE', path]}
          confirm={{ title: t.delete, text: t.deleteText }}
          onDone={() => navigate('/stocktakes', { replace: true })}
        >
          {t.delete}
        </Action>
      </Group>
    </TabbedPage>
  );
}

export default function StocktakePage() {
  const read = useRead<Stocktake>(`/stocktakes/${useParams().id}`);
  return (
    <Loaded read={read}>{(stocktake) => <Views key={stocktake.id} stocktake={stocktake} />}</Loaded>
  );
}
