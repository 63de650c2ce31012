import { problem } from '../errors/problem.ts';
import type { BodySize } from './body-limits.ts';

/** Far deeper than any body that the API takes. */
export const MAX_DEPTH = 32;

export const tooDeep = () => problem('VALIDATION_FAILED', 'tooDeep', { max: MAX_DEPTH });
const tooManyValues = (max: number) => problem('BODY_TOO_LARGE', 'values', { max });

/** Refuses JSON that would be too large once parsed, and builds none of it to find out. */
export function assertJsonFits(json: string, limits: BodySize): void {
  let values = 1;
  let containers = 0;
  let depth = 0;
  let isInString = false;
  for (let at = 0; at < json.length; at++) {
    const sign = json[at];
    if (sign === '"') isInString = !isInString;
    else if (isInString) {
      if (sign === '\\') at++;
    } else if (sign === ',') {
      if (++values > limits.values) throw tooManyValues(limits.values);
    } else if (sign === '{' || sign === '[') {
      if (++depth > MAX_DEPTH) throw tooDeep();
      if (++containers > limits.containers) {
        throw problem('BODY_TOO_LARGE', 'containers', { max: limits.containers });
      }
    } else if (sign === '}' || sign === ']') depth--;
  }
}

export function assertFormFits(form: string, { values }: BodySize): void {
  if (form.split('&', values + 1).length > values) throw tooManyValues(values);
}
