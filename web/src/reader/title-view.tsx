import { Anchor, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { pickScanned, scanKey } from '../../../shared/scan-key.ts';
import type { TitleDetail } from '../../../src/catalogue/title.ts';
import { useRead } from '../api/reads.ts';
import { may, useSession } from '../api/session.ts';
import { COMMON } from '../language/common.ts';
import { useFormat } from '../language/format.ts';
import { dotted, titleOf } from '../language/names.ts';
import { useWords } from '../language/words.ts';
import { Cover } from '../parts/cover.tsx';
import { Facts } from '../parts/facts.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { BackLink, Panel, usePageTitle } from '../parts/page.tsx';
import { BookStatusTag, Tag } from '../parts/tag.tsx';
import { Availability } from './book-card.tsx';
import { type Copy, Offer } from './offer.tsx';
import classes from './reader.module.css';
import { WORDS } from './words.ts';

function Copies({ copies, scanned }: { copies: Copy[]; scanned: Copy | undefined }) {
  const t = useWords(WORDS);
  const { due } = useWords(COMMON);
  const { dayWithWeekday } = useFormat();
  return (
    <Panel title={t.copies}>
      {copies.map(({ id, barcode, callNumber, location, type, status, dueOn }) => (
        <Group key={id} justify="space-between" wrap="nowrap" align="start">
          <div>
            <Text fw={600}>{dotted(location, callNumber) || barcode}</Text>
            <Text size="sm" c="dimmed">
              {dotted(
                id === scanned?.id && t.thisCopy,
                (location || callNumber) && barcode,
                type,
                dueOn && due(dayWithWeekday(dueOn)),
              )}
            </Text>
          </div>
          <BookStatusTag status={status} />
        </Group>
      ))}
    </Panel>
  );
}

function Details({ title }: { title: TitleDetail }) {
  const t = useWords(WORDS);
  const { languageName } = useFormat();
  const facts: [string, ReactNode][] = [
    [t.originalScript, title.originalScript],
    [t.publisher, title.publisher],
    [t.year, title.year],
    [t.language, title.language && languageName(title.language)],
    [t.subjects, title.subjects],
    ['ISBN', title.isbn],
  ];
  if (!facts.some(([, value]) => value)) return null;
  return (
    <Panel title={t.details}>
      <Facts facts={facts} />
    </Panel>
  );
}

function Presentation({ title, barcode }: { title: TitleDetail; barcode: string }) {
  const t = useWords(WORDS);
  const isStaff = may(useSession(), 'staff');
  const alike = title.books.filter((copy) => scanKey(copy.barcode) === scanKey(barcode));
  const scanned = pickScanned(barcode, alike, (copy) => copy.barcode);
  usePageTitle(titleOf(title));
  return (
    <Stack gap="lg">
      <div className={classes.hero}>
        <Cover title={title.title} author={title.author} coverId={title.coverId} width={108} />
        <Stack gap={6} align="start">
          <Title fz="clamp(1.4rem, 4vw, 2.1rem)" lh={1.25} maw="100%">
            {titleOf(title)}
          </Title>
          {title.author && (
            <Anchor
              component={Link}
              href={`/catalogue?${new URLSearchParams({ q: title.author })}`}
            >
              {title.author}
            </Anchor>
          )}
          <Group gap={6} mt={4}>
            <Availability title={title} />
            {title.holds > 0 && <Tag tone="info">{t.waiting(title.holds)}</Tag>}
            {isStaff && (
              <Anchor component={Link} href={`/titles/${title.id}`} size="sm" ml={6}>
                {t.edit}
              </Anchor>
            )}
          </Group>
        </Stack>
        <div className={classes.offer}>
          <Offer title={title} scanned={scanned} />
        </div>
      </div>
      {title.books.length > 0 && <Copies copies={title.books} scanned={scanned} />}
      <Details title={title} />
    </Stack>
  );
}

/** A title, and which of its copies the reader has in hand where a label led here. */
export function TitleView({ id, barcode = '' }: { id: number; barcode?: string }) {
  const read = useRead<TitleDetail>(`/titles/${id}`);
  return (
    <Stack gap="sm">
      <BackLink to="/catalogue" label={useWords(WORDS).catalogue} />
      <Loaded read={read}>
        {(title) => <Presentation key={title.id} title={title} barcode={barcode} />}
      </Loaded>
    </Stack>
  );
}
