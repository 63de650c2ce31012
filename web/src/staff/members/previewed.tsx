import { Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { BulkPreview } from '../../../../src/members/bulk-routes.ts';
import type { Steps } from '../../../../src/members/steps.ts';
import type { Shape } from '../../api/reads.ts';
import type { WriteRequest } from '../../api/writes.ts';
import { COMMON } from '../../language/common.ts';
import { classOf, dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { type Fields, Form } from '../../parts/form.tsx';
import { Notice } from '../../parts/notice.tsx';
import { DataTable } from '../../parts/table.tsx';
import { STAFF } from '../words.ts';
import { GROUPS } from './words/groups.ts';

type Preview = Shape<typeof BulkPreview>;

const ROWS_SHOWN = 100;

function useStepText() {
  const t = useWords(GROUPS);
  const names = useWords(STAFF);
  return ({ retired, blocked, number, ...set }: Steps[number]['set']) =>
    dotted(
      ...(['grade', 'group', 'category', 'expiresOn'] as const).map(
        (name) => set[name] && `${names[name]} → ${set[name]}`,
      ),
      number === null && t.clearNumbers,
      retired !== undefined && t.standings[retired ? 'retire' : 'restore'],
      blocked !== undefined && t.standings[blocked ? 'block' : 'unblock'],
    );
}

function Affected({
  preview: { count, withLoans, members },
  steps,
}: {
  preview: Preview;
  steps: Steps;
}) {
  const t = useWords(GROUPS);
  const names = useWords(STAFF);
  const stepText = useStepText();
  const borrowersFirst = [...members].sort((a, b) => b.loans.length - a.loans.length);
  return (
    <>
      <Notice tone={withLoans > 0 ? 'warn' : 'info'}>
        {t.affected(count)} {withLoans > 0 && t.withLoans(withLoans)}
      </Notice>
      <div style={{ maxHeight: '50vh', overflowY: 'auto' }}>
        <DataTable
          label={t.preview}
          items={borrowersFirst.slice(0, ROWS_SHOWN)}
          columns={[
            { heading: names.name, cell: ({ name }) => name },
            { heading: names.class, cell: classOf },
            { heading: t.after, cell: ({ step }) => stepText(steps[step]?.set ?? {}) },
            {
              heading: t.stillOut,
              cell: ({ loans }) => dotted(...loans.map(({ title }) => title)),
            },
          ]}
        />
      </div>
      {count > ROWS_SHOWN && <Text c="dimmed">{t.more(count - ROWS_SHOWN)}</Text>}
    </>
  );
}

interface Props {
  read: (fields: Fields) => Steps;
  onDone: () => void;
  onCancel: () => void;
  children: ReactNode;
}

/** A change to many members, made only to those whom its preview showed. */
export function Previewed({ read, onDone, onCancel, children }: Props) {
  const t = useWords(GROUPS);
  const { back } = useWords(COMMON);
  const [steps, setSteps] = useState<Steps>([]);
  const [preview, setPreview] = useState<Preview>();
  const isBlank = steps.every(({ set }) => Object.keys(set).length === 0);
  function ask(fields: Fields): WriteRequest {
    const chosen = read(fields);
    setSteps(chosen);
    return ['POST', '/members/bulk/preview', { steps: chosen }];
  }
  return (
    <>
      <div hidden={!!preview}>
        <Form<Preview>
          request={ask}
          onDone={setPreview}
          submit={t.preview}
          onCancel={onCancel}
          refusals={isBlank ? { VALIDATION_FAILED: t.nothing } : {}}
        >
          {children}
        </Form>
      </div>
      {preview && (
        <Form
          request={() => ['POST', '/members/bulk', { steps, version: preview.version }]}
          submit={t.apply(preview.count)}
          submitLook={{ disabled: preview.count === 0 }}
          done={t.changed}
          onDone={onDone}
          cancel={back}
          onCancel={() => setPreview(undefined)}
        >
          <Affected preview={preview} steps={steps} />
        </Form>
      )}
    </>
  );
}
