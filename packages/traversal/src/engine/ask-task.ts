import type { NamedRoleConfig } from "@ancalagon/contracts";
import { fitAskRole } from "./ask-role.ts";
import { writeExcerpt, type Excerpt } from "./excerpt.ts";
import type { Ask } from "./pass.ts";
import { writeGoal } from "./prompt.ts";

/** Returns the task of an ask that shares it with no other. */
export function writeOwnTask(askRole: NamedRoleConfig, { contract, input, hints }: Ask, excerpts: readonly Excerpt[]) {
  const texts = excerpts.map((excerpt) => writeExcerpt(excerpt));
  const goal = writeGoal(contract.instructions, texts, hints);
  return { goal, input, role: fitAskRole(askRole, contract.answer, excerpts) };
}
