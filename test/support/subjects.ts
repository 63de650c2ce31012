import { ROUTES } from '../../shared/api/routes.ts';
import { Api } from '../../src/http/api.ts';
import { refusalResponse, toResponse } from '../../src/http/responses.ts';

const undeclared = new WeakMap();

function note(services, route, { body, subjects = [] }) {
  for (const [, id] of `${body}`.matchAll(/"memberId":(\d+)/g)) {
    if (subjects.includes(id)) continue;
    undeclared.set(services, [...undeclaredSubjects(services), `${route} names member ${id}`]);
  }
}

// Most tests send no key, so every response that a key would store is read as it is made.
const { command } = Api.prototype;
Api.prototype.command = function (route, operation, { toCommand, present }) {
  const watch = async (call, answer) => {
    const response = answer.refusal
      ? refusalResponse(answer.refusal)
      : await toResponse(ROUTES[route], call, answer);
    note(this.services, route, response);
    return answer;
  };
  return command.call(this, route, operation, {
    async toCommand(call) {
      const made = await toCommand(call);
      return made.refusal ? watch(call, made) : made;
    },
    present: async (outcome, call, tx) => watch(call, await present(outcome, call, tx)),
  });
};

/** A server's answers that name a member outside their `subjects`, which an erasure would miss. */
export const undeclaredSubjects = (services) => undeclared.get(services) ?? [];
