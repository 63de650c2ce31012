import { Group } from '@mantine/core';
import { IconPlus, IconUserSearch } from '@tabler/icons-react';
import { useLocation } from 'wouter';
import type { Member } from '../../../../src/members/member.ts';
import { readAll } from '../../api/read-all.ts';
import { COMMON } from '../../language/common.ts';
import { classOf } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { useAddressValue, useFilters } from '../../parts/address.ts';
import { asChoices, choicesOf } from '../../parts/choices.ts';
import { DialogButton } from '../../parts/dialog-button.tsx';
import { Empty } from '../../parts/empty.tsx';
import { Filter, useChoice } from '../../parts/filter.tsx';
import { Form } from '../../parts/form.tsx';
import { ButtonLink } from '../../parts/links.tsx';
import { SearchBox } from '../../parts/search-box.tsx';
import { SelectionBar, useSelection } from '../../parts/selection.tsx';
import { PagedTable } from '../../parts/table.tsx';
import { MAX_CHOSEN } from '../labels/addresses.ts';
import { STAFF } from '../words.ts';
import { ChangeMany } from './change-many.tsx';
import { ClassFilter, useClassQuery, useGroups } from './groups.tsx';
import { MemberInputs, readMember } from './member-fields.tsx';
import { MemberLink } from './member-link.tsx';
import { MemberStatus } from './member-status.tsx';
import { MembersFrame } from './members-frame.tsx';
import { MEMBERS } from './words/members.ts';

function AddMember() {
  const t = useWords(MEMBERS);
  const [, navigate] = useLocation();
  return (
    <DialogButton
      label={t.add}
      variant="filled"
      leftSection={<IconPlus size={18} aria-hidden />}
      isWide
    >
      {(close) => (
        <Form<{ id: number }>
          request={(fields) => ['POST', '/members', readMember(fields)]}
          done={t.added}
          onDone={({ id }) => navigate(`/members/${id}`)}
          onCancel={close}
        >
          <MemberInputs />
        </Form>
      )}
    </DialogButton>
  );
}

function Narrowing() {
  const t = useWords(MEMBERS);
  const names = useWords(STAFF);
  const [q, setQ] = useAddressValue('q');
  const [, sortChoice] = useChoice('sort', t.order, t.orders);
  return (
    <Group gap="xs">
      <SearchBox label={t.find} value={q} onSearch={setQ} flex="1 1 170px" />
      <ClassFilter />
      <Filter
        name="category"
        label={names.category}
        anyLabel={t.anyCategory}
        options={asChoices(useGroups().categories)}
      />
      <Filter
        name="role"
        label={names.role}
        anyLabel={t.anyRole}
        options={choicesOf(useWords(COMMON).roles)}
      />
      <Filter
        name="status"
        label={names.status}
        anyLabel={t.current}
        options={choicesOf(t.statuses)}
      />
      {sortChoice}
    </Group>
  );
}

export default function MembersPage() {
  const t = useWords(MEMBERS);
  const names = useWords(STAFF);
  const query = { ...useFilters('q', 'category', 'role', 'status', 'sort'), ...useClassQuery() };
  const selection = useSelection();
  const { ids, setIds } = selection;
  const actions = (
    <>
      <ButtonLink variant="default" to="/import?kind=members">
        {t.importFile}
      </ButtonLink>
      <AddMember />
    </>
  );
  return (
    <MembersFrame actions={actions}>
      <Narrowing />
      <SelectionBar selection={selection} all={() => readAll<Member>('/members', query)}>
        {ids.length <= MAX_CHOSEN && (
          <ButtonLink size="xs" variant="default" to={`/labels?print=cards&ids=${ids.join(',')}`}>
            {t.printCards}
          </ButtonLink>
        )}
        <ChangeMany who={{ ids }} onDone={() => setIds([])} />
      </SelectionBar>
      <PagedTable<Member>
        label={t.members}
        path="/members"
        query={query}
        empty={<Empty icon={IconUserSearch} title={t.noMatch} hint={t.noMatchHint} />}
        columns={[
          selection.column(({ name }) => name),
          { heading: names.name, cell: ({ id, name }) => <MemberLink id={id} name={name} /> },
          { heading: names.card, cell: ({ card }) => card },
          { heading: names.class, cell: classOf },
          { heading: names.number, cell: ({ number }) => number },
          { heading: names.category, cell: ({ category }) => category },
          { heading: names.status, cell: (member) => <MemberStatus member={member} /> },
        ]}
      />
    </MembersFrame>
  );
}
