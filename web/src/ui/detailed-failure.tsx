import type { Problem } from '@lendonce/client';
import { Text } from '@mantine/core';
import { DETAILS_IN_KOREAN } from '../i18n/details-ko.ts';
import { complaintInKorean, useExplain } from '../i18n/errors.ts';
import { currentLanguage } from '../i18n/language.ts';
import { translate } from '../i18n/phrasebook.ts';
import { Notice } from './notice.tsx';

/** Names the row or code at fault. What has no Korean, such as a mail server's answer, is quoted. */
export function DetailedFailure({ error }: { error: object }) {
  const text = useExplain()(error);
  const { detail = '', title } = (error as { problem?: Problem }).problem ?? {};
  const isKorean = currentLanguage() === 'ko';
  const korean = isKorean && (complaintInKorean(error) ?? translate(detail, DETAILS_IN_KOREAN));
  return (
    <Notice tone="bad">
      {korean || text}
      {isKorean && !korean && detail !== title && (
        <Text size="sm" lang="en">
          {detail}
        </Text>
      )}
    </Notice>
  );
}
