import { BARCODE_HEADINGS, type Vocabulary } from '../../files/tables/headings.ts';

const headings = {
  title:
    'title, book title, item title, 서명, 도서명, 자료명, 제목, 책제목, 책이름, 본서명, 표제, 본표제, book name, titles, book, name',
  subtitle: 'subtitle, 부서명, 부제, 부제목',
  volume: 'volume, vol, volume number, vol no, enumchron, 권, 권차, 권호, 권호명, 편권차',
  author:
    'author, authors, primary author, creators, creator, author name, writer, written by, 저자, 저자명, 저작자, 지은이, 글쓴이, 작가',
  isbn: 'isbn13, ean isbn13, isbn, isbn10, upc isbn10, isbn issn, isbns, isbn no, isbn number, ean, 국제표준도서번호, 국제표준자료번호, 표준번호, isbn번호',
  otherCode: 'other code, issn, upc',
  publisher:
    'publisher, publishercode, publisher name, publishers, publication, 출판사, 출판사명, 발행자, 발행처, 출판자, 펴낸곳',
  year: 'year, year published, publication year, publish year, pub year, year of publication, copyrightdate, copyright year, publish date, publication date, date published, pub date, published, 발행년도, 발행연도, 발행년, 출판년도, 출판연도, 출판년, 발행일, 출판일, 출간일, original publication year',
  language: 'language, language code, language name, languages, lang, 언어',
  subjects:
    'subjects, subject, topics, genre, genres, tags, keywords, bookshelves, 주제, 주제어, 주제명, 키워드, 장르',
  originalScript: 'original script',
  barcode: BARCODE_HEADINGS,
  copies:
    'copies, number of copies, no of copies, total copies, copy count, quantity, qty, 도서권수, 권수, 복본수, 소장권수, 수량, 부수',
  callNumber:
    'call number, itemcallnumber, call no, shelfmark, other call number, 청구기호, 청구번호, classification, dewey, dewey decimal, ddc, kdc, 분류기호, 분류번호, 주제분류번호, lc classification, lcc',
  type: 'type, item type, itype, material type, collection type, gmd, media, 자료유형, 자료구분, 자료형태',
  location:
    'location, shelving location, shelf location, shelf, 자료실, 자료실명, 소장처, 소장위치, 배가위치, 서가, 위치',
  state: 'state, status, item status, 자료상태, 도서상태, 상태',
  lost: 'itemlost, lost',
  withdrawn: 'withdrawn',
};

export type CatalogueField = keyof typeof headings;

const SLIMS_COLUMNS: Record<number, CatalogueField> = {
  0: 'title',
  1: 'type',
  3: 'isbn',
  4: 'publisher',
  5: 'year',
  8: 'callNumber',
  9: 'language',
  11: 'callNumber',
  15: 'author',
  16: 'subjects',
  17: 'barcode',
};

export const catalogueVocabulary: Vocabulary<CatalogueField> = {
  headings,
  pooled: ['isbn', 'year', 'subjects', 'callNumber'],
  numbered: ['volume', 'barcode'],
  required: [['title']],
  headerless(cells) {
    const isSlims =
      cells.length >= 18 &&
      !cells.slice(18).some(Boolean) &&
      cells.slice(15).some((cell) => /^<.+>$/.test(cell));
    return isSlims ? cells.map((_, index) => SLIMS_COLUMNS[index] ?? null) : undefined;
  },
};
