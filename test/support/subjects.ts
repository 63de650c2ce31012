import { Api } from '../../src/http/api.ts';

const undeclared = new WeakMap();

function note(services, route, { body, subjects = [] }) {
  for (const [, id] of `${body}`.matchAll(/"memberId":(\d+)/g)) {
    if (subjects.includes(id)) continue;
    undeclared.set(services, [...undeclaredSubjects(services), `${route} names member ${id}`]);
  }
}

// Most tests send no key, so every response that a key would store is read as it is made.
const { command } = Api.prototype;
Api.prototype.command = function (route, operation, ...rest) {
  const watched = async (...call) => {
    const outcome = await operation(...call);
    if (!outcome.replayed) note(this.services, route, outcome.response);
    return outcome;
  };
  return command.call(this, route, watched, ...rest);
};

/** A server's answers that name a member outside their `subjects`, which an erasure would miss. */
export const undeclaredSubjects = (services) => undeclared.get(services) ?? [];
