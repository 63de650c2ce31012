import DataLoader from 'dataloader';

/**
 * Turns a look-up of many, answered in order, into a look-up of one that shares its round trip with
 * all that arrive while the last one is under way. Nothing is cached.
 */
export function batchedLookup<Id, Found>(find: (ids: Id[]) => Promise<(Found | undefined)[]>) {
  let underWay: Promise<unknown> = Promise.resolve();
  const loader = new DataLoader<Id, Found | undefined>(
    (ids) => {
      const found = find([...ids]);
      underWay = found.catch(() => {});
      return found;
    },
    // After the poll phase, so that requests read from the sockets together travel together.
    { cache: false, batchScheduleFn: (send) => underWay.then(() => setImmediate(send)) },
  );
  return (id: Id) => loader.load(id);
}
