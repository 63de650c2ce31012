import { Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { BulkPreview, Steps } from '../../../../shared/api/bulk-members.ts';
import { post } from '../../api/calls.ts';
import type { Shape } from '../../api/reads.ts';
import { t } from '../../i18n/messages.ts';
import { classOf, dotted } from '../../i18n/names.ts';
import { DialogButton, type DialogButtonProps } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';
import type { Fields } from '../../ui/form-values.ts';
import { Notice } from '../../ui/notice.tsx';
import { DataTable } from '../../ui/table.tsx';

type Preview = Shape<typeof BulkPreview>;

const ROWS_SHOWN = 100;

const stepText = ({ retired, blocked, number, ...set }: Steps[number]['set']) =>
  dotted(
    ...(['grade', 'group', 'category', 'expiresOn'] as const).map(
      (name) => set[name] && `${t(`staff:${name}`)} → ${set[name]}`,
    ),
    number === null && t('classes:clearNumbers'),
    retired !== undefined && t(`classes:standings.${retired ? 'retire' : 'restore'}`),
    blocked !== undefined && t(`classes:standings.${blocked ? 'block' : 'unblock'}`),
  );

function Affected({
  preview: { count, withLoans, members },
  steps,
}: {
  preview: Preview;
  steps: Steps;
}) {
  const borrowersFirst = [...members].sort((a, b) => b.loans.length - a.loans.length);
  return (
    <>
      <Notice tone={withLoans > 0 ? 'warn' : 'info'}>
        {t('classes:affected', { count })}{' '}
        {withLoans > 0 && t('classes:withLoans', { count: withLoans })}
      </Notice>
      <div style={{ maxHeight: '50vh', overflowY: 'auto' }}>
        <DataTable
          label={t('classes:preview')}
          items={borrowersFirst.slice(0, ROWS_SHOWN)}
          columns={[
            { heading: t('staff:name'), cell: ({ name }) => name },
            { heading: t('staff:class'), cell: classOf },
            { heading: t('classes:after'), cell: ({ step }) => stepText(steps[step]?.set ?? {}) },
            {
              heading: t('classes:stillOut'),
              cell: ({ loans }) => dotted(...loans.map(({ title }) => title)),
            },
          ]}
        />
      </div>
      {count > ROWS_SHOWN && (
        <Text c="dimmed">{t('classes:more', { count: count - ROWS_SHOWN })}</Text>
      )}
    </>
  );
}

interface Props {
  read: (fields: Fields) => Steps;
  onDone?: () => void;
  children: ReactNode;
}

function Previewed({ read, onDone, onClose, children }: Props & { onClose: () => void }) {
  const [steps, setSteps] = useState<Steps>([]);
  const [preview, setPreview] = useState<Preview>();
  const isBlank = steps.every(({ set }) => Object.keys(set).length === 0);
  function ask(fields: Fields) {
    const chosen = read(fields);
    setSteps(chosen);
    return post('/members/bulk/preview', { steps: chosen });
  }
  return (
    <>
      <div hidden={!!preview}>
        <Form
          request={ask}
          onDone={setPreview}
          submit={t('classes:preview')}
          onCancel={onClose}
          refusals={isBlank ? { VALIDATION_FAILED: t('classes:nothing') } : {}}
        >
          {children}
        </Form>
      </div>
      {preview && (
        <Form
          request={() => post('/members/bulk', { steps, version: preview.version })}
          submit={t('classes:apply', { count: preview.count })}
          submitLook={{ disabled: preview.count === 0 }}
          done={t('classes:changed')}
          onDone={() => {
            onClose();
            onDone?.();
          }}
          onBack={() => setPreview(undefined)}
        >
          <Affected preview={preview} steps={steps} />
        </Form>
      )}
    </>
  );
}

/** A change to many members, made only to those whom its preview showed. */
export function BulkButton({ read, onDone, children, ...button }: Props & DialogButtonProps) {
  return (
    <DialogButton {...button} isWide>
      {(close) => <Previewed {...{ read, onDone, children }} onClose={close} />}
    </DialogButton>
  );
}
