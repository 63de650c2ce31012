/** Fields that reach no backup, and no fingerprint, whose fast hash could be guessed against. */
export const SECRET_FIELDS = ['password', 'currentPassword', 'pin', 'apiKey'];

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !(value instanceof Uint8Array);

/** A body without its secrets, and the secrets as one text. Knows JSON Patch as well as objects. */
export function splitSecret(body: unknown): { body: unknown; secret?: string } {
  const secrets: unknown[] = [];

  function without(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(without);
    if (!isObject(value)) return value;
    const isPatchOfSecret = SECRET_FIELDS.some((field) => value.path === `/${field}`);
    let rest = value;
    for (const field of isPatchOfSecret ? ['value'] : SECRET_FIELDS) {
      if (!(field in value)) continue;
      secrets.push(value[field]);
      rest = { ...rest, [field]: '' };
    }
    // A JSON Patch can also replace the whole resource, secret and all.
    return value.path === '' ? { ...rest, value: without(rest.value) } : rest;
  }

  const rest = without(body);
  return secrets.length === 0 ? { body } : { body: rest, secret: JSON.stringify(secrets) };
}
