import { IconChecks } from '@tabler/icons-react';
import { may, useSession } from '../../../api/session.ts';
import { deskEntries } from '../../../components/scans/desk-outbox.ts';
import { type DeskEntry, isUnresolved } from '../../../components/scans/desk-scan.ts';
import { instructions } from '../../../components/scans/instructions.ts';
import { useFormat } from '../../../i18n/format.ts';
import { t } from '../../../i18n/messages.ts';
import { dotted } from '../../../i18n/names.ts';
import { Empty } from '../../../ui/empty.tsx';
import { Page, Panel } from '../../../ui/page.tsx';
import { Tag } from '../../../ui/tag.tsx';
import { useEntryText } from '../entry-text.ts';
import { useKeptRows } from '../kept-rows.ts';
import { useNameFor } from '../scanned-names.ts';
import classes from '../screen/desk.module.css';
import { useErasures } from '../use-erasures.ts';
import { Refusals } from './refusals.tsx';
import { Remedies } from './remedies.tsx';
import { Reviews } from './reviews.tsx';
import { ScanRow } from './scan-row.tsx';

/** What became of a scan that has left this list: it was sent anew, passed on, or dismissed. */
function Fate({ entry: { id, key } }: { entry: DeskEntry }) {
  const textOf = useEntryText();
  const next = deskEntries.useValue().find((other) => other.id === id || other.meta.amends === id);
  if (next) return <Tag tone={textOf(next).tone}>{textOf(next).headline}</Tag>;
  return <Tag>{t(instructions.get(key) ? 'resolve:passedOn' : 'resolve:dismissed')}</Tag>;
}

function StoredScan({ entry, isGone }: { entry: DeskEntry; isGone: boolean }) {
  const { headline, subject, details, person } = useEntryText()(entry);
  const { barcode, card } = entry.meta.body;
  const { title = subject } = useNameFor(subject, barcode);
  const { memberName = person } = useNameFor(person, card);
  const origin = dotted(
    memberName,
    barcode !== title && barcode,
    useFormat().instant(entry.addedAt),
  );
  return (
    <ScanRow tone="bad" headline={headline} subject={title} details={details} origin={origin}>
      {isGone ? <Fate entry={entry} /> : <Remedies entry={entry} />}
    </ScanRow>
  );
}

export default function Resolve() {
  useErasures();
  const isStaff = may(useSession(), 'staff');
  const stored = useKeptRows(deskEntries.useValue().filter(isUnresolved), ({ id }) => id);
  return (
    <Page title={t('resolve:title')} back={{ to: '/desk', label: t('desk:desk') }}>
      {stored.length > 0 && (
        <Panel title={t('resolve:stored')} hint={t('resolve:storedHint')}>
          <ul className={classes.rows}>
            {stored.map(({ key, item, isGone }) => (
              <StoredScan key={key} entry={item} isGone={isGone} />
            ))}
          </ul>
        </Panel>
      )}
      {stored.length === 0 && !isStaff && (
        <Empty
          icon={IconChecks}
          title={t('resolve:noneStored')}
          hint={t('resolve:noneStoredHint')}
        />
      )}
      {isStaff && <Refusals />}
      {isStaff && <Reviews />}
    </Page>
  );
}
