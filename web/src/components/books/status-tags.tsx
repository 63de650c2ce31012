import type { Book } from '../../../../shared/api/books.ts';
import type { Title } from '../../../../shared/api/titles.ts';
import { t } from '../../i18n/messages.ts';
import { Tag, type Tone } from '../../ui/tag.tsx';

const STATUS_TONES: Record<Book['status'], Tone> = {
  available: 'good',
  'on-loan': 'warn',
  'on-hold-shelf': 'info',
  lost: 'bad',
  withdrawn: 'plain',
};

export function BookStatusTag({ status }: Pick<Book, 'status'>) {
  return <Tag tone={STATUS_TONES[status]}>{t(`common:bookStatuses.${status}`)}</Tag>;
}

export function Availability({ title }: { title: Title }) {
  const { available, referenceCopies = 0 } = title;
  const copies = title.copies - referenceCopies;
  if (title.copies === 0) return <Tag>{t('reader:noCopies')}</Tag>;
  if (copies === 0) return <Tag tone="info">{t('reader:referenceOnly')}</Tag>;
  if (available === 0) return <Tag tone="warn">{t('reader:allOut')}</Tag>;
  return (
    <Tag tone="good">
      {copies === 1 ? t('reader:available') : t('reader:availableOf', { available, copies })}
    </Tag>
  );
}
