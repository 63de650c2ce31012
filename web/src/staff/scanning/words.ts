import { counted, defineWords } from '../../language/words.ts';

export const WORDS = defineWords(
  {
    stored: (code: string) => `${code} is saved, and not sent yet`,
    notStored: (code: string) => `${code} was not recorded: this browser could not save it`,
    waiting: (count: number) =>
      `${counted(count, 'scan')} waiting for the server. Keep scanning. If you close this page, open it again to send them.`,
  },
  {
    stored: (code) => `저장했으며 아직 전송하지 못했습니다: ${code}`,
    notStored: (code) => `브라우저에 저장하지 못해 기록되지 않았습니다: ${code}`,
    waiting: (count) =>
      `스캔 ${count}건이 전송을 기다립니다. 계속 스캔하세요. 이 화면을 닫았다면 다시 열어야 전송됩니다.`,
  },
);
