import { Button } from '@mantine/core';
import { IconId, IconMoodSmile } from '@tabler/icons-react';
import { explain } from '../../i18n/errors.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { Verdict, type VerdictText } from '../../ui/scanner/verdict.tsx';
import { writes } from '../../ui/second-taps.ts';
import { type Reply, renew, scan, takeBack, toneOf } from './visit.ts';

function useReplyText(reply: Reply): Omit<VerdictText, 'tone'> {
  const { dayWithWeekday } = useFormat();
  switch (reply.kind) {
    case 'hello': {
      const { name, loans, overdue, holdsReady } = reply.member;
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
          reply.isWanted && t('kiosk:wanted'),
        ],
      };
    case 'cardOrBook':
      return { headline: t('kiosk:cardOrBook'), subject: reply.code };
    case 'unknown':
      return { headline: t('kiosk:unknown'), details: [t('kiosk:askStaff')] };
    case 'failed':
      return {
        headline: t('kiosk:failed'),
        subject: reply.title,
        details: [explain(reply.error), t('kiosk:askStaff')],
      };
    default:
      return { headline: t(`kiosk:${reply.kind}`), subject: reply.title };
  }
}

export function ReplyVerdict({ reply }: { reply: Reply }) {
  return (
    <Verdict tone={toneOf(reply)} {...useReplyText(reply)}>
      {reply.kind === 'cardOrBook' &&
        (['card', 'book'] as const).map((meaning) => (
          <Button key={meaning} size="lg" {...writes(() => scan(reply.code, meaning))}>
            {t(`kiosk:meanings.${meaning}`)}
          </Button>
        ))}
      {reply.kind === 'alreadyYours' && (
        <>
          <Button size="lg" {...writes(() => renew(reply.barcode))}>
            {t('kiosk:renew')}
          </Button>
          <Button size="lg" variant="default" {...writes(() => takeBack(reply.barcode))}>
            {t('kiosk:takeBack')}
          </Button>
        </>
      )}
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
