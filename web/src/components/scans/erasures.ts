import { forgetInInstructions } from './instructions.ts';

const CHANNEL = 'lendonce-erasures';

/** Tells every tab of this browser, this one included. */
export function announceErasure(memberId: number) {
  // These are stored, so they must not wait until a desk is opened.
  forgetInInstructions(memberId);
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(memberId);
  channel.close();
}

export function onErasure(listener: (memberId: number) => void) {
  new BroadcastChannel(CHANNEL).onmessage = ({ data }) => listener(data);
}
