import { Text } from '@mantine/core';
import { useParams } from 'wouter';
import type { Member } from '../../../../src/members/member.ts';
import { useRead } from '../../api/reads.ts';
import { may, useSession } from '../../api/session.ts';
import { useFormat } from '../../language/format.ts';
import { LANGUAGE_NAMES } from '../../language/language.ts';
import { classOf, dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { Facts } from '../../parts/facts.tsx';
import { ButtonLink } from '../../parts/links.tsx';
import { Loaded } from '../../parts/loaded.tsx';
import { Obstacles, type Standing } from '../../parts/obstacles.tsx';
import { Page, Panel } from '../../parts/page.tsx';
import { HoldTable } from '../loans/hold-table.tsx';
import { LoanTable } from '../loans/loan-table.tsx';
import { STAFF } from '../words.ts';
import { Blocking, EditMember, Leaving, PlaceHold } from './member-actions.tsx';
import { MemberStatus } from './member-status.tsx';
import { MEMBERS } from './words/members.ts';

function Details({ member }: { member: Member }) {
  const t = useWords(MEMBERS);
  const names = useWords(STAFF);
  const { day, dayOf } = useFormat();
  const { id, expiresOn, language } = member;
  const links = (
    <>
      <ButtonLink size="xs" variant="default" to={`/labels?print=cards&ids=${id}`}>
        {t.printCard}
      </ButtonLink>
      <ButtonLink size="xs" variant="default" to={`/notices/mail?memberId=${id}`}>
        {t.mail}
      </ButtonLink>
      {may(useSession(), 'admin') && (
        <ButtonLink size="xs" variant="default" to={`/settings/audit?memberId=${id}`}>
          {t.audit}
        </ButtonLink>
      )}
    </>
  );
  return (
    <Panel title={t.details} actions={links}>
      <Facts
        facts={[
          [names.status, <MemberStatus key={id} member={member} />],
          [t.blockReason, member.blocked && member.blockReason],
          [names.category, member.category],
          [names.email, member.email],
          [names.language, language && LANGUAGE_NAMES[language]],
          [names.expiresOn, expiresOn && day(expiresOn)],
          [t.signIn, member.hasPassword && t.isSet],
          [t.joined, dayOf(member.createdAt)],
        ]}
      />
    </Panel>
  );
}

function Hindrances({ id }: { id: number }) {
  const t = useWords(MEMBERS);
  const { data: standing } = useRead<Standing>(`/members/${id}/standing`);
  if (!standing) return null;
  return (
    <>
      <Obstacles standing={standing} />
      {standing.suspendedUntil && (
        <Action variant="default" w="fit-content" request={['DELETE', `/members/${id}/suspension`]}>
          {t.lift}
        </Action>
      )}
    </>
  );
}

function Profile({ member }: { member: Member }) {
  const t = useWords(MEMBERS);
  const names = useWords(STAFF);
  const { id: memberId, card, number, role } = member;
  const mayManage = may(useSession(), 'admin') || role === 'member' || role === 'helper';
  const none = (text: string) => <Text c="dimmed">{text}</Text>;
  const actions = (
    <>
      {mayManage && <Blocking member={member} />}
      {mayManage && <EditMember member={member} />}
      <ButtonLink to={`/desk?card=${encodeURIComponent(card)}`}>{t.atDesk}</ButtonLink>
    </>
  );
  return (
    <Page
      title={member.name}
      hint={dotted(card, classOf(member), number !== null && `${names.number} ${number}`)}
      back={{ to: '/members', label: t.members }}
      actions={actions}
    >
      <Hindrances id={memberId} />
      <Details member={member} />
      <Panel title={t.loans}>
        <LoanTable label={t.loans} query={{ memberId, status: 'open' }} empty={none(t.noLoans)} />
      </Panel>
      <Panel title={t.holds} actions={<PlaceHold memberId={memberId} />}>
        <HoldTable label={t.holds} query={{ memberId }} empty={none(t.noHolds)} />
      </Panel>
      <Panel title={t.history}>
        <LoanTable
          label={t.history}
          query={{ memberId, status: 'returned', limit: 5 }}
          empty={none(t.noHistory)}
        />
      </Panel>
      {mayManage && <Leaving member={member} />}
    </Page>
  );
}

export default function MemberPage() {
  const read = useRead<Member>(`/members/${useParams().id}`);
  return <Loaded read={read}>{(member) => <Profile key={member.id} member={member} />}</Loaded>;
}
