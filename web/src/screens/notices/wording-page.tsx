import { Button, Group, Paper, SimpleGrid } from '@mantine/core';
import { useId, useMemo, useState } from 'react';
import type { Wording } from '../../../../shared/api/notices.ts';
import { get, patch, remove } from '../../api/calls.ts';
import { type Shape, useRead } from '../../api/reads.ts';
import { may, useSession } from '../../api/session.ts';
import { currentLanguage, LANGUAGE_NAMES } from '../../i18n/language.ts';
import { t, texts } from '../../i18n/messages.ts';
import { Action } from '../../ui/action.tsx';
import { dropDraft } from '../../ui/drafts.ts';
import { EditForm } from '../../ui/edit-form.tsx';
import { Field, LongField } from '../../ui/fields.tsx';
import { useChoice } from '../../ui/filter.tsx';
import type { Fields } from '../../ui/form-values.ts';
import { Hint } from '../../ui/hint.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Tag } from '../../ui/tag.tsx';
import { NoticesFrame } from './notices-frame.ts';
import { type Draft, type WordingPath, WordingPreview } from './wording-preview.tsx';

type Worded = Shape<typeof Wording>;

const readWording = ({ raw }: Fields) => ({ subject: raw('subject'), body: raw('body') });

function Editor({ path, wording }: { path: WordingPath; wording: Worded }) {
  const id = useId();
  const [draft, setDraft] = useState<Draft>();
  const standing = useMemo(() => ({ subject: wording.subject, body: wording.body }), [wording]);
  const field = (name: string) => document.getElementById(id + name) as HTMLTextAreaElement;
  const follow = () => setDraft({ subject: field('subject').value, body: field('body').value });
  function insert(placeholder: string) {
    const body = field('body');
    body.setRangeText(placeholder, body.selectionStart, body.selectionEnd, 'end');
    body.focus();
    body.dispatchEvent(new InputEvent('input', { bubbles: true }));
  }
  return (
    <SimpleGrid cols={{ md: 2 }} style={{ alignItems: 'start' }}>
      <Paper onInput={follow} onReset={() => setDraft(undefined)}>
        <EditForm
          stored={wording}
          draft={path}
          request={(fields) => patch(path, readWording(fields))}
        >
          <Field id={`${id}subject`} name="subject" label={t('notice-pages:subject')} required />
          <LongField
            id={`${id}body`}
            name="body"
            label={t('notice-pages:body')}
            rows={10}
            required
          />
          <Group gap={6}>
            <Hint w="100%">{t('notice-pages:placeholders')}</Hint>
            {wording.placeholders
              .map((name) => `{${name}}`)
              .map((text) => (
                <Button key={text} size="compact-sm" variant="light" onClick={() => insert(text)}>
                  {text}
                </Button>
              ))}
          </Group>
        </EditForm>
      </Paper>
      <WordingPreview path={path} draft={draft ?? standing} />
    </SimpleGrid>
  );
}

export default function WordingPage() {
  const shown = currentLanguage();
  const {
    'sign-in': _in,
    'password-reset': _reset,
    join: _join,
    'confirm-email': _confirm,
    ...linkless
  } = texts('notice-pages:kinds');
  const [kind, kindChoice] = useChoice(
    'kind',
    t('notice-pages:kind'),
    may(useSession(), 'admin') ? texts('notice-pages:kinds') : linkless,
  );
  const ownFirst = { [shown]: '', ...LANGUAGE_NAMES };
  const [language, languageChoice] = useChoice('language', t('staff:language'), ownFirst);
  const path = `/notices/wording/${kind}/${language}` as const;
  const read = useRead(get(path));
  const [resets, setResets] = useState(0);
  return (
    <NoticesFrame>
      <Group gap="xs">
        {kindChoice}
        {languageChoice}
        {read.data?.isCustom && (
          <>
            <Tag tone="info">{t('notice-pages:custom')}</Tag>
            <Action
              variant="default"
              ml="auto"
              request={remove(path)}
              onDone={() => {
                dropDraft(path);
                setResets(resets + 1);
              }}
              confirm={{
                title: t(`notice-pages:kinds.${kind}`),
                text: t('notice-pages:resetText'),
              }}
            >
              {t('notice-pages:reset')}
            </Action>
          </>
        )}
      </Group>
      <Loaded read={read}>
        {(wording) => <Editor key={path + resets} path={path} wording={wording} />}
      </Loaded>
    </NoticesFrame>
  );
}
