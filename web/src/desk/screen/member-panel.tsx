import { Button, Group, Text } from '@mantine/core';
import { IconPrinter } from '@tabler/icons-react';
import { memo } from 'react';
import type { Loan } from '../../../../src/circulation/loans/loan.ts';
import { may, useSession } from '../../api/session.ts';
import { classOf, dotted, titleOf } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { once } from '../../parts/clicks.ts';
import { DueTag } from '../../parts/due-tag.tsx';
import { Notice } from '../../parts/notice.tsx';
import { Obstacles } from '../../parts/obstacles.tsx';
import { Panel } from '../../parts/page.tsx';
import { Tag } from '../../parts/tag.tsx';
import { inTurn } from '../../scanner/turns.ts';
import { isOffline } from '../station/connection.ts';
import type { Borrower, Patron } from '../station/scan.ts';
import { finishTurn, renew, takeBack } from '../station/scanning.ts';
import { WORDS } from '../words.ts';
import { DayChoice } from './day-choice.tsx';
import classes from './desk.module.css';
import { printReceipt } from './receipt.tsx';
import { shortcut } from './shortcuts.tsx';

const LoanLine = memo(function LoanLine({ loan }: { loan: Loan }) {
  const t = useWords(WORDS);
  const title = titleOf(loan);
  const actions = [
    [t.renew, renew],
    [t.takeBack, takeBack],
  ] as const;
  return (
    <li>
      <div className={classes.grow}>
        <Text fw={500} lineClamp={2}>
          {title}
        </Text>
        <Group gap={2} mt={4}>
          <DueTag loan={loan} />
          {actions.map(([text, act], index) => (
            <Button
              key={text}
              ml={index === 0 ? 'auto' : 0}
              size="compact-sm"
              variant="subtle"
              aria-label={`${text}: ${title}`}
              onClick={once(() => inTurn(() => act(loan.barcode, title)))}
            >
              {text}
            </Button>
          ))}
        </Group>
      </div>
    </li>
  );
});

function Holdings({ borrower: { standing, loans, holds } }: { borrower: Borrower }) {
  const t = useWords(WORDS);
  return (
    <>
      <Group gap="xs">
        <Tag>{t.loanCount(standing.loans, standing.maxLoans)}</Tag>
        {standing.overdue > 0 && <Tag tone="bad">{t.overdueCount(standing.overdue)}</Tag>}
        {may(useSession(), 'staff') && <DayChoice name="dueOn" />}
      </Group>
      <Obstacles standing={standing} />
      {holds
        .filter(({ status }) => status === 'ready')
        .map((hold) => (
          <Notice key={hold.id} tone="info">
            {t.holdReady(titleOf(hold))}
          </Notice>
        ))}
      {loans.length === 0 ? (
        <Text c="dimmed">{t.noLoans}</Text>
      ) : (
        <ul className={classes.rows}>
          {loans.map((loan) => (
            <LoanLine key={loan.id} loan={loan} />
          ))}
        </ul>
      )}
    </>
  );
}

export const MemberPanel = memo(function MemberPanel({
  member,
  borrower,
}: {
  member: Patron;
  borrower: Borrower | undefined;
}) {
  const t = useWords(WORDS);
  const offline = isOffline.useValue();
  return (
    <Panel title={member.name} hint={dotted(classOf(member), member.card)}>
      <Group gap="xs" grow>
        <Button {...shortcut('Escape')} onClick={finishTurn}>
          {t.nextMember}
        </Button>
        <Button
          {...shortcut('F9')}
          px="xs"
          variant="default"
          leftSection={<IconPrinter size={18} />}
          onClick={printReceipt}
        >
          {t.receipt}
        </Button>
      </Group>
      {borrower ? (
        <Holdings borrower={borrower} />
      ) : (
        offline && <Text c="dimmed">{t.loansUnknown}</Text>
      )}
    </Panel>
  );
});
