import { IconSchool } from '@tabler/icons-react';
import { classKey, type SchoolClass, useGroups } from '../../components/members/groups.tsx';
import { t, texts } from '../../i18n/messages.ts';
import { classOf } from '../../i18n/names.ts';
import { Empty } from '../../ui/empty.tsx';
import { ButtonLink, SecondaryLink, TextLink } from '../../ui/links.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { actionsColumn, DataTable } from '../../ui/table.tsx';
import { ChangeMany } from './change-many.tsx';
import { MembersFrame } from './members-frame.tsx';

export default function ClassesPage() {
  const { read, classes } = useGroups();
  const actions = (
    <>
      <SecondaryLink to="/labels?print=class-sheets">{t('classes:sheets')}</SecondaryLink>
      {classes.length > 0 && <ButtonLink to="/members/new-year">{t('classes:newYear')}</ButtonLink>}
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
            <Empty icon={IconSchool} {...texts('classes:noClasses')} />
          ) : (
            <DataTable
              label={t('members:classes')}
              items={classes.map((item) => ({ ...item, id: classKey(item) }))}
              columns={[
                { heading: t('staff:class'), cell: link },
                { heading: t('members:members'), cell: (item) => item.members },
                actionsColumn(({ grade, group }: SchoolClass) => (
                  <ChangeMany who={{ grade, group }} />
                )),
              ]}
            />
          )
        }
      </Loaded>
    </MembersFrame>
  );
}
