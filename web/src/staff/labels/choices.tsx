import { Button, Group, SimpleGrid, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useSearchParams } from 'wouter';
import { useSession } from '../../api/session.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { useAddressValue } from '../../parts/address.ts';
import { asChoices } from '../../parts/choices.ts';
import { ChoiceField, Field, LongField } from '../../parts/fields.tsx';
import { Notice } from '../../parts/notice.tsx';
import { Panel } from '../../parts/page.tsx';
import { ShelfChoice } from '../books/shelf-choice.tsx';
import { useGroups } from '../members/groups.tsx';
import { WORDS } from './words.ts';

function AnyOr({ values, ...field }: { name: string; label: string; values: string[] }) {
  const any = { value: '', label: useWords(WORDS).any };
  return <ChoiceField {...field} data={[any, ...asChoices(values)]} />;
}

/** A choice that was made on another page, and came here in the address. */
function Chosen({ name, title, text }: { name: string; title: string; text: string }) {
  const [value, setValue] = useAddressValue(name);
  const others = (
    <Button size="xs" variant="default" onClick={() => setValue('')}>
      {useWords(WORDS).chooseOthers}
    </Button>
  );
  return (
    <Panel title={title}>
      <input type="hidden" name={name} value={value} />
      <Notice tone="info" action={others}>
        {text}
      </Notice>
    </Panel>
  );
}

export function WhichBooks() {
  const t = useWords(WORDS);
  const [params] = useSearchParams();
  const ids = params.get('ids');
  if (ids)
    return <Chosen name="ids" title={t.whichBooks} text={t.chosenBooks(ids.split(',').length)} />;
  if (params.has('titleId')) return <Chosen name="titleId" title={t.whichBooks} text={t.ofTitle} />;
  return (
    <Panel title={t.whichBooks} hint={t.whichBooksHint}>
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <Field
          name="addedFrom"
          type="date"
          label={t.addedFrom}
          defaultValue={params.get('addedFrom')}
        />
        <Field name="addedTo" type="date" label={t.addedTo} defaultValue={params.get('addedTo')} />
        <Field name="barcodeFrom" label={t.barcodeFrom} />
        <Field name="barcodeTo" label={t.barcodeTo} />
        <ShelfChoice />
      </SimpleGrid>
    </Panel>
  );
}

export function WhichMembers() {
  const t = useWords(WORDS);
  const { grades, groups, categories } = useGroups();
  const [ids] = useAddressValue('ids');
  if (ids)
    return (
      <Chosen name="ids" title={t.whichMembers} text={t.chosenMembers(ids.split(',').length)} />
    );
  return (
    <Panel title={t.whichMembers} hint={t.whichMembersHint}>
      <SimpleGrid cols={{ base: 1, xs: 3 }}>
        <AnyOr name="grade" label={t.grade} values={grades} />
        <AnyOr name="group" label={t.group} values={groups} />
        <AnyOr name="category" label={t.category} values={categories} />
      </SimpleGrid>
    </Panel>
  );
}

export function WhichBarcodes() {
  const t = useWords(WORDS);
  const [count, setCount] = useState('40');
  const [text, setText] = useState('');
  return (
    <Panel title={t.whichBarcodes}>
      <Group align="end" gap="xs">
        <TextInput
          label={t.howMany}
          type="number"
          min={1}
          max={1000}
          w={170}
          value={count}
          onChange={({ target }) => setCount(target.value)}
        />
        <Action<{ barcodes: string[] }>
          variant="default"
          request={['POST', '/labels/barcodes', { count: Number(count) }]}
          onDone={({ barcodes }) => setText(barcodes.join('\n'))}
        >
          {t.setAside}
        </Action>
      </Group>
      <LongField
        name="barcodes"
        required
        rows={6}
        label={t.barcodes}
        description={t.barcodesHint}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
    </Panel>
  );
}

export function Address() {
  const t = useWords(WORDS);
  const { publicUrl } = useSession().library;
  const isThisComputer = /^(localhost|127\.|\[::1)/.test(location.hostname);
  return (
    <Panel title={t.where}>
      <Field
        name="address"
        type="url"
        required
        label={t.address}
        description={t.addressHint}
        defaultValue={publicUrl ?? (isThisComputer ? '' : location.origin)}
      />
    </Panel>
  );
}
