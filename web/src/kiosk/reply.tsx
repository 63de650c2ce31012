import { Button } from '@mantine/core';
import { IconId, IconMoodSmile } from '@tabler/icons-react';
import { COMMON } from '../language/common.ts';
import { useExplain } from '../language/errors.ts';
import { useFormat } from '../language/format.ts';
import { useWords } from '../language/words.ts';
import { once } from '../parts/clicks.ts';
import { Verdict, type VerdictText } from '../scanner/verdict.tsx';
import { type Reply, renew, scan, takeBack, toneOf } from './visit.ts';
import { WORDS } from './words.ts';

function useReplyText(reply: Reply): Omit<VerdictText, 'tone'> {
  const t = useWords(WORDS);
  const common = useWords(COMMON);
  const { dayWithWeekday } = useFormat();
  const explain = useExplain();
  switch (reply.kind) {
    case 'hello': {
      const { name, loans, overdue, holdsReady } = reply.member;
      const details = [
        loans > 0 && t.standing(loans, overdue),
        holdsReady > 0 && t.holdsReady(holdsReady),
      ];
      return { icon: IconMoodSmile, headline: t.hello(name), subject: t.scanBooks, details };
    }
    case 'lent':
    case 'renewed':
      return {
        headline: t[reply.kind],
        subject: reply.loan.title,
        details: [common.due(dayWithWeekday(reply.loan.dueOn))],
      };
    case 'returned':
      return {
        headline: t.returned,
        subject: reply.title ?? undefined,
        details: [
          reply.daysOverdue > 0 && common.overdue(reply.daysOverdue),
          reply.isWanted && t.wanted,
        ],
      };
    case 'cardOrBook':
      return { headline: t.cardOrBook, subject: reply.code };
    case 'unknown':
      return { headline: t.unknown, details: [t.askStaff] };
    case 'failed':
      return {
        headline: t.failed,
        subject: reply.title,
        details: [explain(reply.error), t.askStaff],
      };
    default:
      return { headline: t[reply.kind], subject: reply.title };
  }
}

export function ReplyVerdict({ reply }: { reply: Reply }) {
  const t = useWords(WORDS);
  return (
    <Verdict tone={toneOf(reply)} {...useReplyText(reply)}>
      {reply.kind === 'cardOrBook' &&
        (['card', 'book'] as const).map((meaning) => (
          <Button key={meaning} size="lg" onClick={once(() => scan(reply.code, meaning))}>
            {t.meanings[meaning]}
          </Button>
        ))}
      {reply.kind === 'alreadyYours' && (
        <>
          <Button size="lg" onClick={once(() => renew(reply.barcode))}>
            {t.renew}
          </Button>
          <Button size="lg" variant="default" onClick={once(() => takeBack(reply.barcode))}>
            {t.takeBack}
          </Button>
        </>
      )}
    </Verdict>
  );
}

export function Invitation() {
  const t = useWords(WORDS);
  return <Verdict tone="plain" icon={IconId} headline={t.idle} subject={t.idleAdvice} />;
}
