import { Button } from '@mantine/core';
import { IconId, IconMoodSmile } from '@tabler/icons-react';
import { explain } from '../../i18n/errors.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { Verdict, type VerdictText } from '../../ui/scanner/verdict.tsx';
import { writes } from '../../ui/second-taps.ts';
import { borrow, type Reply, renew } from './steps.ts';
import { asReader, returnAsAnyone, returnLoan, scan, toneOf, visit } from './visit.ts';

function useReplyText(reply: Reply): Omit<VerdictText, 'tone'> {
  const { dayWithWeekday } = useFormat();
  const name = visit.useValue().reader?.name ?? '';
  switch (reply.kind) {
    case 'hello': {
      const { loans, overdue, holdsReady } = reply.member;
      const details = [
        loans > 0 &&
          t(overdue > 0 ? 'kiosk:standingOverdue' : 'kiosk:standing', { count: loans, overdue }),
        holdsReady > 0 && t('kiosk:holdsReady', { count: holdsReady }),
      ];
      return {
        icon: IconMoodSmile,
        headline: t('kiosk:hello', { name }),
        subject: t('kiosk:scanBooks'),
        details,
      };
    }
    case 'lent':
    case 'renewed':
      return {
        headline: t(`kiosk:${reply.kind}`),
        subject: reply.loan.title,
        details: [t('common:due', { day: dayWithWeekday(reply.loan.dueOn) })],
      };
    case 'returned':
      return {
        headline: t('kiosk:returned'),
        subject: reply.title ?? undefined,
        details: [
          reply.daysOverdue > 0 && t('common:overdue', { count: reply.daysOverdue }),
          reply.isWanted && t(reply.notice ? `kiosk:notices.${reply.notice}` : 'kiosk:wanted'),
        ],
      };
    case 'cardOrBook':
      return { headline: t('kiosk:cardOrBook'), subject: reply.code };
    case 'pinNeeded':
    case 'pinWrong':
      return { headline: t(`kiosk:${reply.kind}`), details: [t('kiosk:pinAdvice')] };
    case 'unknown':
      return { headline: t('kiosk:unknown'), details: [t('kiosk:askStaff')] };
    case 'tooManyTries':
      return {
        headline: t('kiosk:tooManyTries'),
        subject: reply.book?.title,
        details: [t('kiosk:advice.tooManyTries')],
      };
    case 'unanswered':
      return {
        headline: t('kiosk:unanswered'),
        subject: reply.book?.title,
        details: [t(`kiosk:tryAgain.${reply.step}`)],
      };
    case 'refused':
      return {
        headline: t('kiosk:failed'),
        subject: reply.book?.title,
        details: [explain(reply.error), t('kiosk:askStaff')],
      };
    case 'stillYou':
      return {
        headline: t('kiosk:stillYou', { name }),
        subject: reply.book.title,
        details: [t('kiosk:advice.stillYou')],
      };
    default:
      return {
        headline: t(`kiosk:${reply.kind}`),
        subject: reply.book.title,
        details: [
          t(`kiosk:advice.${reply.kind}`),
          'isWanted' in reply && reply.isWanted && t('kiosk:kept'),
        ],
      };
  }
}

interface Choice {
  label: string;
  act: () => void;
  isMinor?: boolean;
}

function choicesAfter(reply: Reply): Choice[] {
  const takeBack = { label: t('kiosk:takeBack'), isMinor: true };
  switch (reply.kind) {
    case 'cardOrBook':
      return (['card', 'book'] as const).map((meaning) => ({
        label: t(`kiosk:meanings.${meaning}`),
        act: () => scan(reply.code, meaning),
      }));
    case 'alreadyYours':
      return [
        { label: t('kiosk:renew'), act: () => asReader((card) => renew(card, reply.book)) },
        { ...takeBack, act: () => returnLoan(reply.book, reply.loanId) },
      ];
    case 'justBorrowed':
      return [{ ...takeBack, act: () => returnLoan(reply.book, reply.loanId) }];
    case 'onLoan':
      return [{ ...takeBack, act: () => returnAsAnyone(reply.book) }];
    case 'stillYou':
      return [
        { label: t('kiosk:yesBorrow'), act: () => asReader((card) => borrow(card, reply.book)) },
      ];
    case 'justReturned': {
      const act = () => asReader((card) => borrow(card, reply.book, true));
      return [{ label: t('kiosk:borrowAgain'), act, isMinor: true }];
    }
    default:
      return [];
  }
}

export function ReplyVerdict({ reply }: { reply: Reply }) {
  const { isWaiting } = visit.useValue();
  return (
    <Verdict tone={toneOf(reply)} {...useReplyText(reply)}>
      {choicesAfter(reply).map(({ label, act, isMinor }) => (
        <Button
          key={label}
          size="lg"
          variant={isMinor ? 'default' : 'filled'}
          disabled={isWaiting}
          {...writes(act)}
        >
          {label}
        </Button>
      ))}
    </Verdict>
  );
}

export function Invitation() {
  return (
    <Verdict
      tone="plain"
      icon={IconId}
      headline={t('kiosk:idle')}
      subject={t('kiosk:idleAdvice')}
    />
  );
}
