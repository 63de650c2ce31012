// Never run: `npm run typecheck` fails if one of these mistakes compiles.
import type { Db } from './db.ts';
import { type Params, prepared } from './prepared.ts';

declare const tx: Db;
const books = (db: Db) => db.selectFrom('books').select('id');

prepared((db, args: Params<{ type: string }>) =>
  // @ts-expect-error The builder has no values to compare.
  books(db).$if(args.type !== undefined, (query) => query),
);
// @ts-expect-error Nor can it ask for them.
prepared((db, { type }: { type?: string }) => books(db).$if(type !== undefined, (query) => query));
// @ts-expect-error No argument is optional, so a test for `undefined` cannot be wrong.
prepared((db, param: Params<{ type?: string }>) =>
  books(db).$if(param('type') !== undefined, (query) => query),
);
// @ts-expect-error No argument is null.
prepared((db, _param: Params<{ type: string | null }>) => books(db));
// @ts-expect-error No argument is a flag.
prepared((db, _param: Params<{ flag: boolean }>) => books(db));
// @ts-expect-error A parameter is not a condition.
prepared((db, param: Params<{ flag: number }>) => books(db).$if(param('flag'), (query) => query));
// @ts-expect-error A parameter has no length.
prepared((db, param: Params<{ ids: number[] }>) => books(db).limit(param('ids').length));
// @ts-expect-error A parameter has its argument's type.
prepared((db, param: Params<{ id: string }>) => books(db).where('id', '=', param('id')));

const byId = prepared((db, param: Params<{ id: number }>) =>
  books(db).where('id', '=', param('id')),
);
byId(tx, { id: 7 });
// @ts-expect-error So has the call.
byId(tx, { id: '7' });
