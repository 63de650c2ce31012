import { Checkbox, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { BulkPreview, Steps } from '../../../../shared/api/bulk-members.ts';
import { post, UNKEYED } from '../../api/calls.ts';
import type { Shape } from '../../api/reads.ts';
import { t } from '../../i18n/messages.ts';
import { classOf, dotted } from '../../i18n/names.ts';
import { DialogButton, type DialogButtonProps } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';
import type { Fields } from '../../ui/form-values.ts';
import { Notice } from '../../ui/notice.tsx';
import { DataTable } from '../../ui/table.tsx';

type Preview = Shape<typeof BulkPreview>;
type Step = Steps[number];

/** Those who would be retired are all shown, however many they are. */
const ROWS_SHOWN = 100;

const stepText = ({ retired, blocked, number, ...set }: Step['set']) =>
  dotted(
    ...(['grade', 'group', 'category', 'expiresOn'] as const).map(
      (name) => set[name] && `${t(`staff:${name}`)} → ${set[name]}`,
    ),
    number === null && t('classes:clearNumbers'),
    retired !== undefined && t(`classes:standings.${retired ? 'retire' : 'restore'}`),
    blocked !== undefined && t(`classes:standings.${blocked ? 'block' : 'unblock'}`),
  );

function Affected({ members, change }: { members: Preview['members']; change: Step['set'] }) {
  const count = members.length;
  const withLoans = members.filter(({ loans }) => loans.length > 0).length;
  const borrowersFirst = members.toSorted((a, b) => b.loans.length - a.loans.length);
  const shown = change.retired ? borrowersFirst : borrowersFirst.slice(0, ROWS_SHOWN);
  return (
    <>
      <Notice tone={withLoans > 0 ? 'warn' : 'info'}>
        {t('classes:affected', { count })}{' '}
        {withLoans > 0 && t('classes:withLoans', { count: withLoans })}
      </Notice>
      <div style={{ maxHeight: '50vh', overflowY: 'auto' }}>
        <DataTable
          label={t('classes:preview')}
          items={shown}
          columns={[
            { heading: t('staff:name'), cell: ({ name }) => name },
            { heading: t('staff:class'), cell: classOf },
            { heading: t('classes:after'), cell: () => stepText(change) },
            {
              heading: t('classes:stillOut'),
              cell: ({ loans }) => dotted(...loans.map(({ title }) => title)),
            },
          ]}
        />
      </div>
      {count > shown.length && (
        <Text c="dimmed">{t('classes:more', { count: count - shown.length })}</Text>
      )}
    </>
  );
}

interface ConfirmationProps {
  step: Step;
  preview: Preview;
  onDone: () => void;
  onBack: () => void;
}

/** Where a whole class moves or leaves, its teachers do so only if that is asked for. */
function Confirmation({ step: { who, set }, preview, ...form }: ConfirmationProps) {
  const [withTeachers, setWithTeachers] = useState(false);
  const movesClass = !who.ids && Boolean(set.retired || set.grade || set.group);
  const teachers = preview.members.filter((member) => movesClass && member.looksLikeTeacher);
  const leavesOut = teachers.length > 0 && !withTeachers;
  const members = preview.members.filter((member) => !(leavesOut && member.looksLikeTeacher));
  const except = leavesOut ? teachers.map(({ memberId }) => memberId) : [];
  return (
    <Form
      request={() =>
        post('/members/bulk', { steps: [{ who, set }], version: preview.version, except })
      }
      submit={t('classes:apply', { count: members.length })}
      submitLook={{ disabled: members.length === 0 }}
      done={t('classes:changed')}
      {...form}
    >
      {teachers.length > 0 && (
        <Checkbox
          label={t('classes:withTeachers', { names: teachers.map(({ name }) => name).join(', ') })}
          checked={withTeachers}
          onChange={({ target }) => setWithTeachers(target.checked)}
        />
      )}
      <Affected members={members} change={set} />
    </Form>
  );
}

interface Props {
  read: (fields: Fields) => Step;
  onDone?: () => void;
  children: ReactNode;
}

function Previewed({ read, onDone, onClose, children }: Props & { onClose: () => void }) {
  const [step, setStep] = useState<Step>();
  const [preview, setPreview] = useState<Preview>();
  const isBlank = Object.keys(step?.set ?? {}).length === 0;
  function ask(fields: Fields) {
    const chosen = read(fields);
    setStep(chosen);
    return post('/members/bulk/preview', { steps: [chosen] }, UNKEYED);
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
      {step && preview && (
        <Confirmation
          step={step}
          preview={preview}
          onDone={() => {
            onClose();
            onDone?.();
          }}
          onBack={() => setPreview(undefined)}
        />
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
