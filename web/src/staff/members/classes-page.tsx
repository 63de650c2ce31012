import { IconSchool } from '@tabler/icons-react';
import { classOf } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { Empty } from '../../parts/empty.tsx';
import { ButtonLink, TextLink } from '../../parts/links.tsx';
import { Loaded } from '../../parts/loaded.tsx';
import { DataTable } from '../../parts/table.tsx';
import { STAFF } from '../words.ts';
import { ChangeMany, NewYear } from './change-many.tsx';
import { classKey, type SchoolClass, useGroups } from './groups.tsx';
import { MembersFrame } from './members-frame.tsx';
import { GROUPS } from './words/groups.ts';
import { MEMBERS } from './words/members.ts';

export default function ClassesPage() {
  const t = useWords(GROUPS);
  const names = useWords(STAFF);
  const { members, classes: label } = useWords(MEMBERS);
  const { read, classes, grades } = useGroups();
  const actions = (
    <>
      <ButtonLink variant="default" to="/labels?print=class-sheets">
        {t.sheets}
      </ButtonLink>
      {grades.length > 0 && <NewYear grades={grades} />}
    </>
  );
  const link = (item: SchoolClass) => (
    <TextLink to={`/members?sort=group&class=${encodeURIComponent(classKey(item))}`}>
      {classOf(item)}
    </TextLink>
  );
  return (
    <MembersFrame actions={actions}>
      <Loaded read={read}>
        {() =>
          classes.length === 0 ? (
            <Empty icon={IconSchool} title={t.noClasses} hint={t.noClassesHint} />
          ) : (
            <DataTable
              label={label}
              items={classes.map((item) => ({ ...item, id: classKey(item) }))}
              columns={[
                { heading: names.class, cell: link },
                { heading: members, cell: (item) => item.members },
                {
                  heading: names.actions,
                  kind: 'actions',
                  cell: ({ grade, group }) => <ChangeMany who={{ grade, group }} />,
                },
              ]}
            />
          )
        }
      </Loaded>
    </MembersFrame>
  );
}
