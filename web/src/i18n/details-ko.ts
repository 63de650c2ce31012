import type { Phrasebook } from './phrasebook.ts';

const SAVE_AS = '.xlsx나 CSV로 저장해 가져오세요.';

/** What the server adds to an error's code: which row or barcode it is about, and what to do. */
export const DETAILS_IN_KOREAN: Phrasebook = [
  [/^This is an old \.xls/, `예전 .xls 파일이거나 암호가 걸린 파일입니다. ${SAVE_AS}`],
  [/^This is an OpenDocument/, `OpenDocument 파일입니다. ${SAVE_AS}`],
  [/^This is a web page/, `웹 페이지입니다. ${SAVE_AS}`],
  [/^This is an Excel 2003/, `엑셀 2003 XML 파일입니다. ${SAVE_AS}`],
  [/^This is a PDF/, `PDF 파일입니다. 목록을 ${SAVE_AS}`],
  [/^This is MARC as text/, '텍스트 MARC(.mrk)입니다. .mrc나 MARCXML로 변환해 가져오세요.'],
  [/^This is a picture/, '목록이 아니라 그림 파일입니다.'],
  [/^This is a compressed archive/, '압축 파일입니다. 먼저 압축을 푸세요.'],
  [/^This archive is no/, `엑셀 파일이 아닌 압축 파일입니다. 압축을 풀거나 ${SAVE_AS}`],
  [/^The file (is empty|has no rows)/, '파일에 읽을 내용이 없습니다.'],
  [/^The file has a header but/, '머리글만 있고 내용이 없습니다.'],
  [
    /^The file is .*; the limit is (.*)\. Split/,
    '파일은 $1까지 가져올 수 있습니다. 나누어 주세요.',
  ],
  [/^The file has over (\S+) records/, '파일이 $1건을 넘습니다. 나누어 주세요.'],
  [/^There is no sheet (".*"), only: (.*)\./, '$1 시트가 없습니다. 있는 시트: $2'],
  [/^Row (\d+) .* quotation mark/, '$1행에 닫히지 않은 따옴표(")가 있는지 확인하세요.'],
  [/^Row (\d+) is over/, '$1행이 너무 깁니다.'],
  [/^The workbook is damaged/, '엑셀 파일이 손상되었습니다. 다시 저장해 주세요.'],
  [/^(The|A) workbook .* Save it as CSV/, '엑셀 파일이 너무 큽니다. CSV로 저장해 주세요.'],
  [/^Record (\d+) (is over|has no end)/, '$1번째 레코드가 너무 길거나 끝나지 않습니다.'],
  [/^The XML is broken at line and column (\d+):(\d+)/, 'XML이 $1행 $2열에서 깨졌습니다.'],
  [/^The XML holds no MARC/, 'XML에 MARC 레코드가 없습니다.'],
  [/^The XML has a DOCTYPE/, 'XML의 DOCTYPE 선언을 지운 뒤 가져오세요.'],
  [/^MARC holds a catalogue/, 'MARC 파일은 ‘도서’로 가져오세요.'],
  [
    /share the name on row (\d+)/,
    '$1행과 이름이 같은 사람이 너무 많습니다. 회원증 번호를 넣으세요.',
  ],
  [/^The members changed during/, '도중에 회원 정보가 바뀌었습니다. 파일을 다시 가져오세요.'],
  [/^A member was erased/, '회원을 삭제하면서 이 파일도 지웠습니다. 다시 올려 주세요.'],
  [/^The import stopped on an error/, '서버 오류로 멈췄습니다. 원인은 서버 로그에 있습니다.'],

  [/^Another book has the barcode (.*)\./, '다른 책이 쓰는 바코드입니다: $1'],
  [/^(.*) has characters that no barcode/, '바코드로 인쇄할 수 없는 글자가 있습니다: $1'],
  [/^(.*) is too long for a barcode/, '바코드로 인쇄하기에는 너무 깁니다: $1'],
  [/^(.*) is too long: choose/, '라벨에 들어가지 않습니다. 더 큰 라벨지를 고르세요: $1'],
  [/^None of these books has a call number/, '청구기호가 있는 책이 없습니다.'],
  [/^(\S+) works only on this computer/, '휴대전화에서는 접속할 수 없는 주소입니다: $1'],

  [/^This is not a Lendonce backup/, 'Lendonce 백업이 아닙니다. 압축 파일이면 먼저 푸세요.'],
  [
    /^This is a library's working file/,
    '백업이 아니라 운영 중에 쓰는 파일이라 최근 변경이 빠졌을 수 있습니다. -wal 파일이 있으면 옆에 두고, 다음 명령으로 만든 백업을 복원하세요: lendonce backup NEW --db FILE',
  ],
  [/^This backup is damaged/, '손상되었거나 잘린 백업입니다. 그 전 백업을 써 보세요.'],
  [/written by a newer Lendonce/, '더 새로운 Lendonce의 백업입니다. 먼저 업그레이드하세요.'],
  [/written to (.*?)\. The disk is full/, '디스크가 가득 찼습니다: $1'],
  [/written to (.*?)\. The storage is read-only/, '쓸 권한이 없는 폴더입니다: $1'],
];
