/** Where the reader left the catalogue. A title's history entry keeps it, also through a reload. */
interface Left {
  /** The address's query, with the words and the filters. */
  search: string;
  /** That of the catalogue's history entry, in which its list keeps its page. */
  state: unknown;
}

let left: Left | undefined;

export function noteLeaving() {
  left = { search: location.search, state: history.state };
}

/** The link back from the title on show. Call it once, when that opens. */
export function takeWayBack() {
  if (left) history.replaceState({ ...history.state, left }, '');
  left = undefined;
  const { search = '', state }: Partial<Left> = history.state?.left ?? {};
  return { to: `/catalogue${search}`, state };
}
