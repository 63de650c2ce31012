import type { Messages } from '../messages.d.ts';
import type { ErrorCode } from './codes.ts';

type Reasons = Messages['errors'];
type Rules = Messages['validation'];

/** The names in a message's `{{placeholders}}`. */
type Placeholders<Text> = Text extends `${string}{{${infer Name}}}${infer Rest}`
  ? (Name extends `${infer Bare},${string}` ? Bare : Name) | Placeholders<Rest>
  : never;

export type Params = Record<string, string | number>;

/** The parameters that a message needs, as the rest of an argument list. */
type ParamsFor<Text> = [Placeholders<Text>] extends [never]
  ? []
  : [params: Record<Placeholders<Text>, string | number>];

/** `tooOld`, for the message `CANNOT_UNDO_tooOld`. */
export type ReasonOf<Code extends ErrorCode> = keyof {
  [Key in keyof Reasons as Key extends `${Code}_${infer Reason}`
    ? Reason extends Uncapitalize<Reason>
      ? Reason
      : never
    : never]: true;
} &
  string;

export type ReasonParams<Code extends ErrorCode, Reason extends string> = ParamsFor<
  Reasons[`${Code}_${Reason}` & keyof Reasons]
>;

type WithoutPlural<Key> = Key extends `${infer Name}_${string}` ? Name : Key;

export type Rule = WithoutPlural<keyof Rules>;
export type RuleParams<Name extends Rule> = ParamsFor<
  Rules[(Name | `${Name}_other`) & keyof Rules]
>;

export type StorageFault = keyof Messages['storage'];

/** Why something was not done, as data from which a sentence can be made in any language. */
export interface Refusal {
  code: ErrorCode;
  /** Says more than the code does. */
  reason?: string;
  /** The field at fault and, where its value is not valid, the rule that it breaks. */
  field?: string;
  rule?: Rule;
  /** For the message of the reason or the rule. */
  params?: Params;
  storage?: StorageFault | undefined;
  /** The members whom it names. Erasing one of them blanks a stored copy. */
  subjects?: readonly (number | null)[];
  /** The sentence is made from the rest, in the reader's language. */
  detail?: never;
  /** Whatever else helps a program, such as the `bookId` at fault. */
  [extension: string]: unknown;
}

export const refusal = <Code extends ErrorCode, Reason extends ReasonOf<Code>>(
  code: Code,
  reason: Reason,
  ...[params]: ReasonParams<Code, Reason>
): Refusal => ({ code, reason, params });

export const invalidField = <Name extends Rule>(
  field: string,
  rule: Name,
  ...[params]: RuleParams<Name>
): Refusal => ({ code: 'VALIDATION_FAILED', field, rule, params });
