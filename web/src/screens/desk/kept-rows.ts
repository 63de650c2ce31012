import { useState } from 'react';

/** A list in which a row that has gone keeps its place, so that no other slides under a tap. */
export function useKeptRows<Item>(items: readonly Item[], keyOf: (item: Item) => string | number) {
  const [shown] = useState(() => new Map<string | number, Item>());
  for (const item of items) shown.set(keyOf(item), item);
  const present = new Set(items.map(keyOf));
  return [...shown].map(([key, item]) => ({ key, item, isGone: !present.has(key) }));
}
