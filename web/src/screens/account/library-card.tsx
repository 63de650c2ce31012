import type { Member } from '../../../../shared/api/members.ts';
import { useSession } from '../../api/session.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { classOf, dotted } from '../../i18n/names.ts';
import classes from './library-card.module.css';

export function LibraryCard({ member }: { member: Member }) {
  const { day } = useFormat();
  const details = [
    classOf(member),
    member.email,
    member.expiresOn && t('account:validUntil', { day: day(member.expiresOn) }),
  ];
  return (
    <section className={classes.card} aria-label={t('account:libraryCard')}>
      <div>{useSession().library.libraryName}</div>
      <strong>{member.name}</strong>
      <div>{dotted(...details)}</div>
      <code>{member.card}</code>
    </section>
  );
}
