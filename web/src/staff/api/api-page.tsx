import { Anchor } from '@mantine/core';
import { defineWords, useWords } from '../../language/words.ts';
import { Page } from '../../parts/page.tsx';

const WORDS = defineWords(
  {
    title: 'API reference',
    hint: 'Every route is described in this OpenAPI file. Open it in any OpenAPI viewer or client generator.',
  },
  {
    title: 'API 문서',
    hint: '모든 API가 이 OpenAPI 파일에 설명되어 있습니다. OpenAPI 뷰어나 클라이언트 생성기로 여세요.',
  },
);

export default function ApiPage() {
  const t = useWords(WORDS);
  return (
    <Page title={t.title} hint={t.hint}>
      <Anchor href="/openapi.json">/openapi.json</Anchor>
    </Page>
  );
}
