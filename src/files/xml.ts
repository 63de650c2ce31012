import { SaxesParser } from 'saxes';
import { MAX_RECORD_BYTES, MAX_XML_DEPTH, megabytes } from './limits.ts';
import { UnreadableFile } from './unreadable-file.ts';

/** Names come without their namespace prefix; `text` is what stood since the last tag. */
export interface XmlHandler {
  open?(name: string, attributes: Record<string, string>): void;
  close?(name: string, text: string): void;
}

const localName = (name: string) => name.slice(name.indexOf(':') + 1);

/** A streaming XML parser that refuses entities, deep nesting and endless elements. */
export function xmlParser(handler: XmlHandler) {
  const parser = new SaxesParser();
  let depth = 0;
  let text = '';
  let sinceTag = 0;
  parser.on('doctype', () => {
    throw new UnreadableFile(
      'FILE_UNSAFE',
      'The XML has a DOCTYPE, which can define entities. Remove it: MARCXML and workbooks need none.',
    );
  });
  parser.on('error', (cause) => {
    const message = `The XML is broken at line and column ${cause.message}`;
    throw new UnreadableFile('FILE_DAMAGED', message, { cause });
  });
  const gather = (more: string) => {
    text += more;
  };
  parser.on('text', gather);
  parser.on('cdata', gather);
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > MAX_XML_DEPTH) {
      throw new UnreadableFile('FILE_UNSAFE', `The XML nests over ${MAX_XML_DEPTH} levels deep.`);
    }
    text = '';
    sinceTag = 0;
    handler.open?.(localName(name), attributes);
  });
  parser.on('closetag', ({ name }) => {
    depth--;
    handler.close?.(localName(name), text);
    text = '';
  });
  return {
    write(piece: string) {
      sinceTag += piece.length;
      parser.write(piece);
      if (sinceTag <= MAX_RECORD_BYTES) return;
      const message = `An XML element is over ${megabytes(MAX_RECORD_BYTES)} long.`;
      throw new UnreadableFile('FILE_TOO_LARGE', message);
    },
    end: () => void parser.close(),
  };
}
