import type { Parsed } from "@ancalagon/contracts";
import type { Role } from "./check-role.ts";

interface Brief {
  readonly goal: string;
  readonly input?: unknown;
}

/** A task's input, as its role's contract parses it. With none given, the goal stands in as `{ text }`. */
export function parseInput({ supply }: Role, { goal, input }: Brief): Parsed<unknown> {
  const given = input === undefined ? { text: goal } : input;
  if (!supply.input) return { kind: "valid", value: given };
  const parsed = supply.input.parse(given);
  // A contract may also allow no input at all, or an empty one.
  const fallbacks = input === undefined ? [undefined, {}].map((nothing) => supply.input?.parse(nothing)) : [];
  return [parsed, ...fallbacks].find((result) => result?.kind === "valid") ?? parsed;
}

/** As `parseInput`, for where a misfit is the caller's mistake. */
export function requireInput(role: Role, brief: Brief): unknown {
  const parsed = parseInput(role, brief);
  if (parsed.kind === "valid") return parsed.value;
  throw new TypeError(`The input does not fit the role's contract:\n${parsed.faults.join("\n")}`);
}
