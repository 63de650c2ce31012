import type { Loan } from '../../../../../shared/api/loans.ts';
import { useSession } from '../../../api/session.ts';
import { deskEntries, readDeskAgain } from '../../../components/scans/desk-outbox.ts';
import { isPending, type Patron } from '../../../components/scans/desk-scan.ts';
import { useFormat } from '../../../i18n/format.ts';
import { t } from '../../../i18n/messages.ts';
import { classOf, dotted, titleOf } from '../../../i18n/names.ts';
import { inTurn } from '../../../ui/scanner/turns.ts';
import { isOffline } from '../station/connection.ts';
import classes from './desk.module.css';

/** Waits for the member's books to be read again, so that the last scan is on the paper. */
export const printReceipt = () =>
  inTurn(async () => {
    if (!isOffline.get()) await readDeskAgain();
    setTimeout(() => requestAnimationFrame(() => print()));
  });

/** On paper only: every book that the member has, those that are still to be sent included. */
export function Receipt({ member, loans }: { member: Patron; loans: Loan[] }) {
  const { day, instant } = useFormat();
  const unsent = deskEntries
    .useValue()
    .filter(
      (entry) =>
        isPending(entry) && entry.meta.kind === 'checkout' && entry.meta.body.card === member.card,
    );
  return (
    <section className={`print-only ${classes.receipt}`} aria-label={t('desk:receipt')}>
      <h2>{useSession().library.libraryName}</h2>
      <p>
        {dotted(member.name, classOf(member))}
        <br />
        {instant(Date.now())}
      </p>
      <strong>{t('desk:onLoan')}</strong>
      <ul className={classes.rows}>
        {loans.map((loan) => (
          <li key={loan.id}>
            <strong>{titleOf(loan)}</strong>
            <br />
            {dotted(loan.barcode, t('common:due', { day: day(loan.dueOn) }))}
          </li>
        ))}
        {unsent.map(({ id, meta }) => (
          <li key={id}>{meta.label}</li>
        ))}
      </ul>
      <p>{t('desk:thanks')}</p>
    </section>
  );
}
