import { SaxesParser } from 'saxes';
import { problem } from '../errors/problem.ts';
import { MAX_RECORD_BYTES, MAX_XML_DEPTH, megabytes } from './limits.ts';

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
    throw problem('FILE_UNSAFE', 'doctype');
  });
  parser.on('error', () => {
    throw problem('FILE_DAMAGED', 'xml', { line: parser.line, column: parser.column });
  });
  const gather = (more: string) => {
    text += more;
  };
  parser.on('text', gather);
  parser.on('cdata', gather);
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > MAX_XML_DEPTH) throw problem('FILE_UNSAFE', 'nesting', { max: MAX_XML_DEPTH });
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
      throw problem('FILE_TOO_LARGE', 'element', { max: megabytes(MAX_RECORD_BYTES) });
    },
    end: () => void parser.close(),
  };
}
