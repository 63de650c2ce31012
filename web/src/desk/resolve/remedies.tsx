import { Button } from '@mantine/core';
import { useState } from 'react';
import { may, useSession } from '../../api/session.ts';
import { dotted, titleOf } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { once } from '../../parts/clicks.ts';
import { inTurn } from '../../scanner/turns.ts';
import { codeToStore } from '../../scanner/typed-code.ts';
import { shortcut } from '../screen/shortcuts.tsx';
import { deskOutbox } from '../station/outbox.ts';
import type { DeskEntry, DeskScan } from '../station/scan.ts';
import { amend, dismiss } from '../station/sending.ts';
import { change, station } from '../station/station.ts';
import { VERDICTS } from '../verdict-words.ts';
import { UnknownBook } from './unknown-book.tsx';

interface Props {
  entry: DeskEntry;
  isAtDesk?: boolean | undefined;
}

/** What a refusal offers as a way on. */
interface Offers {
  overridable?: boolean;
  reasons?: string[];
  field?: string;
  otherCard?: string;
  titles?: { id: number; title: string; volume: string | null; author: string | null }[];
  loans?: { card: string; memberName: string; title: string }[];
}

/** A double click's second half would land on the next row's button. */
const onceInTurn = (work: () => unknown) => once(() => inTurn(work));

/** Where a code that may have been a card came between a member's card and this book. */
function WhoBorrows({ entry, isAtDesk }: Props) {
  const t = useWords(VERDICTS);
  const { field, otherCard } = (entry.error?.problem ?? {}) as Offers;
  const { memberName, body } = entry.meta;
  if (entry.error?.code !== 'BORROWER_UNCERTAIN' && !field?.startsWith('unchecked')) return null;
  function confirm() {
    // Said at the desk, it holds for the rest of the turn.
    if (isAtDesk && station.get().unchecked?.at(-1) === body.unchecked?.at(-1))
      change({ unchecked: undefined });
    return amend(entry, { unchecked: undefined });
  }
  const toOther = { card: otherCard, unchecked: undefined, dueOn: undefined };
  return (
    <>
      {otherCard && (
        <Button className="wrapping-button" onClick={onceInTurn(() => amend(entry, toOther))}>
          {t.lendToCard(otherCard)}
        </Button>
      )}
      <Button variant="default" className="wrapping-button" onClick={onceInTurn(confirm)}>
        {t.lendTo(memberName ?? String(body.card))}
      </Button>
    </>
  );
}

/** The buttons that settle a refused scan. At the desk, where it has just happened, F4 confirms. */
export function Remedies({ entry, isAtDesk }: Props) {
  const t = useWords(VERDICTS);
  const isStaff = may(useSession(), 'staff');
  const [isAdding, setAdding] = useState(false);
  const { overridable, reasons, titles = [], loans = [] } = (entry.error?.problem ?? {}) as Offers;
  const { kind, body } = entry.meta;
  const confirmKey = isAtDesk ? shortcut('F4') : {};
  const choices: [label: string, changes: DeskScan['body']][] = [
    ...titles.map((title): [string, DeskScan['body']] => [
      dotted(titleOf(title), title.author),
      { titleId: title.id },
    ]),
    ...loans.map(({ card, memberName, title }): [string, DeskScan['body']] => [
      dotted(memberName, title),
      { card },
    ]),
  ];
  const canAdd =
    isStaff && kind === 'checkout' && entry.error?.code === 'BOOK_NOT_FOUND' && body.barcode;
  const resend = async () => (await deskOutbox()).resend(entry.id);

  return (
    <>
      <WhoBorrows entry={entry} isAtDesk={isAtDesk} />
      {overridable && (
        <Button {...confirmKey} onClick={onceInTurn(() => amend(entry, { override: reasons }))}>
          {t.anyway[kind]}
        </Button>
      )}
      {choices.map(([label, changes]) => (
        <Button
          key={JSON.stringify(changes)}
          className="wrapping-button"
          onClick={onceInTurn(() => amend(entry, changes))}
        >
          {label}
        </Button>
      ))}
      {canAdd && (
        <Button {...confirmKey} onClick={() => setAdding(true)}>
          {t.addBook}
        </Button>
      )}
      {isAdding && body.barcode && (
        <UnknownBook
          code={codeToStore(body.barcode)}
          onClose={() => setAdding(false)}
          // Now, since a book cannot be lent before it was added.
          onAdded={() => inTurn(() => amend(entry, { at: undefined }))}
        />
      )}
      {(!isAtDesk || entry.error?.reason !== 'refused') && (
        <Button variant="default" onClick={onceInTurn(resend)}>
          {t.sendAgain}
        </Button>
      )}
      <Button variant="default" onClick={onceInTurn(() => dismiss(entry))}>
        {t.dismiss}
      </Button>
    </>
  );
}
