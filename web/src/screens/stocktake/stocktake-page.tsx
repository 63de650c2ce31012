import { Group } from '@mantine/core';
import { useParams } from 'wouter';
import type { Stocktake } from '../../../../shared/api/stocktakes.ts';
import { get, post, remove } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { useUnsentScans } from '../../components/scans/outbox.ts';
import { UnsentScans } from '../../components/scans/unsent-scans.tsx';
import { t, texts } from '../../i18n/messages.ts';
import { dotted } from '../../i18n/names.ts';
import { Action } from '../../ui/action.tsx';
import { DeleteButton } from '../../ui/delete-button.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { TabbedPage, useViews } from '../../ui/tabs.tsx';
import { Discrepancies } from './discrepancies.tsx';
import { Missing } from './missing.tsx';
import { Scanning } from './scanning.tsx';
import { useNaming } from './stocktake.ts';

function Views({ stocktake }: { stocktake: Stocktake }) {
  const { nameOf, scopeOf } = useNaming();
  const { id, finishedAt, scanned } = stocktake;
  const path = `/stocktakes/${id}` as const;
  const lists = texts('stocktake:lists');
  const { scan: _scan, ...results } = lists;
  const { view, ...tabs } = useViews<keyof typeof lists>(path, finishedAt ? results : lists);
  const { waiting } = useUnsentScans(path);
  const finish = !finishedAt && (
    <Action
      disabled={waiting.length > 0}
      request={post(`${path}/finish`)}
      confirm={{ title: t('stocktake:finishQuestion'), text: t('stocktake:finishText') }}
    >
      {t('stocktake:finish')}
    </Action>
  );
  return (
    <TabbedPage
      {...tabs}
      title={nameOf(stocktake)}
      hint={dotted(
        scopeOf(stocktake),
        t('stocktake:scannedCount', { count: scanned }),
        finishedAt && t('stocktake:finished'),
      )}
      back={{ to: '/stocktakes', label: t('stocktake:title') }}
      actions={finish}
    >
      {view === 'scan' ? <Scanning path={path} /> : <UnsentScans subject={path} />}
      {view === 'missing' && <Missing stocktake={stocktake} />}
      {(view === 'unexpected' || view === 'on-loan') && (
        <Discrepancies key={view} path={path} list={view} />
      )}
      <Group className="screen-only">
        <DeleteButton
          label={t('stocktake:delete')}
          warning={t('stocktake:deleteText')}
          request={remove(path)}
          exit="/stocktakes"
        />
      </Group>
    </TabbedPage>
  );
}

export default function StocktakePage() {
  const read = useRead(get(`/stocktakes/${Number(useParams().id)}`));
  return (
    <Loaded read={read}>{(stocktake) => <Views key={stocktake.id} stocktake={stocktake} />}</Loaded>
  );
}
