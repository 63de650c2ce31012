import type { SecretHasher } from '@lendonce/idempotency';
import { hash, verify } from '@node-rs/argon2';

/** OWASP's setting for Argon2id, which is the library's default algorithm. */
const COST = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };

/** Normalised first, since keyboards spell the same letters in different ways. */
export const passwords: SecretHasher = {
  hash: (password) => hash(password.normalize('NFKC'), COST),
  verify: (stored, password) => verify(stored, password.normalize('NFKC')),
};
