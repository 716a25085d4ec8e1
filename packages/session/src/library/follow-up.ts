import { Finding, joinText, type Message } from "@ancalagon/contracts";
import { isSubmit, requireLoneRole, type Role, type RoleDefinition } from "@ancalagon/profiles";
import { maskWords, type Secrets } from "@ancalagon/store";
import { evidenceResolves, SUBMIT } from "@ancalagon/tools";
import { writeFollowUp } from "../inbox.ts";

const isFollowUp = (message: Message) => message.role === "user" && message.follow_up === true;

/** Returns the same role with a `Finding` for its answer. Its own gates were written for another contract, so they give way. */
export function makeFollowUpRole(definition: RoleDefinition<unknown>, role: Role): Role {
  if (role.supply.kind !== "model" || !role.givesAnswer)
    throw new TypeError("Only a role in which a model gives an answer can take a follow-up.");
  const keep = (hooks: RoleDefinition["before"] = {}) =>
    Object.fromEntries(Object.entries(hooks).filter(([name]) => !isSubmit(name)));
  return requireLoneRole({
    ...definition,
    profile: role.tools.has(SUBMIT) ? definition.profile : "Answering",
    answer: Finding,
    before: { ...keep(definition.before), [SUBMIT]: [evidenceResolves] },
    after: keep(definition.after),
    approve: definition.approve?.map((name) => (isSubmit(name) ? SUBMIT : name)),
  });
}

/** Returns the first follow-up after message `seq`. It is stored under the last attempt at whatever was asked before it. */
export function findNextFollowUp(messages: readonly Message[], seq = 0): Message | undefined {
  return messages.find((message) => message.seq > seq && isFollowUp(message));
}

/** Returns the message that last asked `question`. */
export function findFollowUp(messages: readonly Message[], question: string, secrets: Secrets): Message | undefined {
  const text = maskWords(secrets, writeFollowUp(question));
  return messages.findLast((message) => isFollowUp(message) && joinText(message) === text);
}
