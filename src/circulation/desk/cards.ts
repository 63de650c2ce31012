import type { Api } from '../../http/api.ts';
import { page } from '../../http/paging.ts';
import { selectDeskMembers } from './scan-routes.ts';

export function cardRoutes(api: Api) {
  api.read('GET /desk/cards', (db, { query }) => {
    const cards = selectDeskMembers(db).select(({ selectFrom }) => [
      'retired_at as retiredAt',
      selectFrom('books')
        .select('barcode')
        .whereRef('barcode_key', '=', 'members.card_key')
        .where('deleted_at', 'is', null)
        .limit(1)
        .as('twinBarcode'),
    ]);
    return page(cards, query, { id: 'members.id' });
  });
}
