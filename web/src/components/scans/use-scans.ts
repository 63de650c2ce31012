import type { Entry } from '@lendonce/client/outbox';
import { useWindowEvent } from '@mantine/hooks';
import { useRef, useState } from 'react';
import type { Call } from '../../api/calls.ts';
import { t } from '../../i18n/messages.ts';
import { sound } from '../../ui/scanner/sounds.ts';
import { hasTurnsWaiting, inTurn } from '../../ui/scanner/turns.ts';
import type { VerdictText } from '../../ui/scanner/verdict.tsx';
import { scanOutbox } from './outbox.ts';

/** The next scan may need this one's answer, and is not stored until the wait is over. */
const ANSWER_WAIT_MS = 3000;

interface Handlers<Result> {
  /** Gets the answer to the scan before, if it has one. A verdict sends nothing. */
  request(code: string, previous: Result | undefined): Call<Result> | VerdictText;
  judge(result: Result, code: string): VerdictText;
}

/** Stores scans and sends them in order, however fast they come. `UnsentScans` shows the rest. */
export function useScans<Result>(subject: string, { request, judge }: Handlers<Result>) {
  const [verdict, setVerdict] = useState<VerdictText>();
  const previousId = useRef<number>(undefined);
  useWindowEvent('beforeunload', (event) => hasTurnsWaiting() && event.preventDefault());

  async function take(code: string): Promise<VerdictText | undefined> {
    const outbox = await scanOutbox();
    const previous = outbox.entries().find(({ id }) => id === previousId.current);
    const asked = request(code, previous?.result?.data as Result | undefined);
    if ('headline' in asked) return asked;

    previousId.current = undefined;
    const isBehind = outbox.entries().some(({ state }) => state === 'pending');
    const { method, path, headers, body } = asked;
    const { id } = await outbox.add(method, path, { headers, body, meta: { subject, code } });
    previousId.current = id;
    const verdictOn = (entry?: Entry) => entry?.result && judge(entry.result.data as Result, code);
    const answer = outbox.settled(id).then(verdictOn);
    const tooLate = new Promise<'late'>((resolve) =>
      setTimeout(resolve, isBehind ? 0 : ANSWER_WAIT_MS, 'late'),
    );
    const first = await Promise.race([answer, tooLate]);
    if (first !== 'late') return first;
    void answer.then((late) => previousId.current === id && setVerdict(late));
    return { tone: 'plain', headline: t('scanning:stored', { code }) };
  }

  async function announce(code: string) {
    const notStored: VerdictText = { tone: 'bad', headline: t('scanning:notStored', { code }) };
    const news = await take(code).catch(() => notStored);
    sound(news?.tone ?? 'bad');
    setVerdict(news);
  }

  return { verdict, scan: (code: string) => code && inTurn(() => announce(code)) };
}
