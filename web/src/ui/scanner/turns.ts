let lastTurn: Promise<unknown> = Promise.resolve();
let waitingTurns = 0;

/** Scans and keys take effect in the order that they came, however long each one's lookup takes. */
export function inTurn(work: () => unknown) {
  waitingTurns++;
  lastTurn = lastTurn
    .then(work)
    .catch(reportError)
    .finally(() => waitingTurns--);
}

export const hasTurnsWaiting = () => waitingTurns > 0;
