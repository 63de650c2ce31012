// One key serves a browser until it is signed in, so no retry or reload can make a second member.
import { newKey } from '@lendonce/client';
import { get, post, UNKEYED } from '../../api/calls.ts';
import { dataOf, isRefusal } from '../../api/client.ts';
import { restart } from '../../api/session.ts';

const STORAGE_KEY = 'lendonce-join-key';

export function joinKey() {
  const key = localStorage.getItem(STORAGE_KEY) ?? newKey();
  localStorage.setItem(STORAGE_KEY, key);
  return key;
}

export const forgetJoinKey = () => localStorage.removeItem(STORAGE_KEY);

/** Loads the page again, signed in, if this browser has joined. Otherwise gives null. */
export async function enterIfJoined(token: string): Promise<null> {
  const key = localStorage.getItem(STORAGE_KEY);
  if (!key) return null;
  try {
    const { memberId } = await dataOf(get('/csrf'));
    if (memberId === null) await dataOf(post('/join/resume', { token, key }, UNKEYED));
    return restart();
  } catch (error) {
    if (isRefusal(error, 'LINK_INVALID')) return null;
    throw error;
  }
}
