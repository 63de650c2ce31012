import { type Expression, sql, ValueNode } from 'kysely';

/** Stands for an argument in a query that is compiled once and run many times. */
export class Parameter<T> implements Expression<T> {
  readonly read: (args: object) => T;

  constructor(read: (args: object) => T) {
    this.read = read;
  }

  get expressionType(): T | undefined {
    return undefined;
  }

  toOperationNode() {
    return ValueNode.create(this);
  }
}

/** A list that is known now, or only each time that a `prepared` query runs. */
export type List<T> = readonly T[] | Parameter<readonly T[]>;

export const asJson = (list: List<unknown>) =>
  list instanceof Parameter
    ? new Parameter((args) => JSON.stringify(list.read(args)))
    : sql.val(JSON.stringify(list));
