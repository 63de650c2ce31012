import { randomUUID } from 'node:crypto';
import { httpRequest, type Measured } from '../support/load.ts';
import { barcodeOf, cardOf } from './contenders.ts';
import type { Stock } from './stock.ts';

const CONNECTIONS = 64;
const REPEATED_REQUESTS = 1000;

export type Scenario = (stock: Stock, seconds: number) => Promise<Measured>;

const created = ({ statuses }: Measured) => statuses[201] ?? 0;

export const freshKeys =
  (connections = CONNECTIONS): Scenario =>
  (stock, seconds) => {
    const next = () => stock.contender.borrow(stock.freeBook(), stock.anyMember());
    return stock.measure({ connections, seconds, next, expect: [201] }, created);
  };

/** Each book is asked for by as many members as there are connections. Refusals count. */
export const crowd: Scenario = (stock, seconds) => {
  let sent = 0;
  let book = 0;
  const next = () => {
    if (sent++ % CONNECTIONS === 0) book = stock.freeBook();
    return stock.contender.borrow(book, stock.anyMember());
  };
  const load = { connections: CONNECTIONS, seconds, next, expect: [201, 409] };
  return stock.measure(load, () => Math.ceil(sent / CONNECTIONS));
};

export const repeats: Scenario = async (stock, seconds) => {
  const requests = Array.from({ length: REPEATED_REQUESTS }, () =>
    stock.contender.borrow(stock.freeBook(), stock.anyMember(), randomUUID()),
  );
  const common = { connections: CONNECTIONS, expect: [201] };
  const first = [...requests];
  await stock.measure({ ...common, seconds: Infinity, next: () => first.pop() }, created);
  let sent = 0;
  const next = () => requests[sent++ % requests.length];
  return stock.measure({ ...common, seconds, next }, () => 0);
};

/** A member is replaced on reaching the limit, so that the answers are loans, not refusals. */
export const oneMember =
  (loansEach: number): Scenario =>
  (stock, seconds) => {
    let sent = 0;
    let member = 0;
    const next = () => {
      if (sent++ % loansEach === 0) member = stock.anyMember();
      return stock.contender.borrow(stock.freeBook(), member);
    };
    return stock.measure({ connections: CONNECTIONS, seconds, next, expect: [201] }, created);
  };

/** Lends at the desk, then takes the same books back. */
export async function desk(stock: Stock, asAdmin: () => string, seconds: number) {
  const lent: string[] = [];
  const lend = () => {
    const barcode = barcodeOf(stock.freeBook());
    lent.push(barcode);
    const card = cardOf(stock.anyMember());
    return httpRequest('POST', '/desk/checkouts', asAdmin(), { card, barcode });
  };
  const takeBack = () => {
    const barcode = lent.pop();
    return barcode && httpRequest('POST', '/desk/returns', asAdmin(), { barcode });
  };
  const common = { connections: CONNECTIONS, seconds };
  return {
    checkouts: await stock.measure({ ...common, next: lend, expect: [201] }, created),
    returns: await stock.measure({ ...common, next: takeBack, expect: [200] }, (m) => -m.count),
  };
}
