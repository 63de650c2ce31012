import { useParams } from 'wouter';
import { get } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { dotted } from '../../i18n/names.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { whileWorking } from './job.ts';
import { Outcome } from './outcome.tsx';
import { Preview } from './preview.tsx';

export default function JobPage() {
  const { instant } = useFormat();
  const read = useRead(get(`/imports/${Number(useParams().id)}`), { pollMs: whileWorking });
  const { data } = read;
  return (
    <Page
      title={data ? data.fileName || t('import-upload:unnamed') : t('import-upload:import')}
      hint={data && dotted(t(`import-upload:kinds.${data.kind}.title`), instant(data.createdAt))}
      back={{ to: '/import', label: t('import-upload:title') }}
    >
      <Loaded read={read}>
        {(job) => (job.startedAt ? <Outcome job={job} /> : <Preview key={job.id} latest={job} />)}
      </Loaded>
    </Page>
  );
}
