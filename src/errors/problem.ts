import type { ErrorCode } from '../../shared/errors/codes.ts';
import { describeRefusal } from '../../shared/errors/describe.ts';
import {
  invalidField,
  type ReasonOf,
  type ReasonParams,
  type Refusal,
  type Rule,
  type RuleParams,
  refusal,
} from '../../shared/errors/refusal.ts';
import { english } from '../i18n/translator.ts';

/** A refusal as one English sentence, led by the name of a field that is not valid. */
export function inEnglish(refused: Refusal): string {
  const sentence = describeRefusal(english(), refused);
  return refused.rule ? `${refused.field}: ${sentence}` : sentence;
}

/** A refusal to throw. Its message is fit to show, over HTTP and on the command line alike. */
export class Problem extends Error {
  override name = 'Problem';
  readonly code: ErrorCode;
  readonly refusal: Refusal;
  readonly headers: Record<string, string>;

  constructor(refused: ErrorCode | Refusal, headers: Record<string, string> = {}) {
    const whole = typeof refused === 'string' ? { code: refused } : refused;
    super(inEnglish(whole));
    this.code = whole.code;
    this.refusal = whole;
    this.headers = headers;
  }
}

export const problem = <Code extends ErrorCode, Reason extends ReasonOf<Code>>(
  code: Code,
  reason: Reason,
  ...params: ReasonParams<Code, Reason>
) => new Problem(refusal(code, reason, ...params));

export const invalid = <Name extends Rule>(
  field: string,
  rule: Name,
  ...params: RuleParams<Name>
) => new Problem(invalidField(field, rule, ...params));

/** The value, or a refusal where there is none. */
export function orRefuse<T>(value: T | undefined, code: ErrorCode): T {
  if (value === undefined) throw new Problem(code);
  return value;
}
