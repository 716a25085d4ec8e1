import { isRecord, type JsonSchema, type NamedRoleConfig } from "@ancalagon/contracts";
import { fitAskRole } from "./ask-role.ts";
import { writeExcerpt, writeHeading, type LineExcerpt } from "./excerpt.ts";
import { dropDescriptions } from "./lean-schema.ts";
import type { Ask } from "./pass.ts";
import { writeGoal, type AskPrompt } from "./prompt.ts";

/** A model must be asked this. */
export interface OpenAsk {
  readonly ask: Ask;
  readonly prompt: AskPrompt;
}

const HOW_TO_ANSWER =
  "The input has several items, each under a key. Give the answer for each under its own key. Lines that no item needs are left out.";

/** Returns the key of an ask in a shared task's input and answer. Every server allows these signs in a property's name. */
export function nameMember({ input }: Ask, index: number): string {
  const name =
    isRecord(input) && typeof input.name === "string"
      ? input.name
          .split(/[./](?=.{5})/)
          .at(-1)
          ?.replaceAll(/\W+/g, "_")
          .slice(0, 24)
      : "";
  return name ? `q${index + 1}_${name}` : `q${index + 1}`;
}

/** Returns the schema of an answer that has an `answer` under each key. Servers get it written out, so only the first is described. */
function shareSchema({ $defs, ...answer }: JsonSchema, keys: readonly string[]): JsonSchema {
  return {
    type: "object",
    properties: Object.fromEntries(
      keys.map((key, index) => [key, { $ref: `#/$defs/${index === 0 ? "answer" : "plain_answer"}` }]),
    ),
    required: keys,
    $defs: { ...(isRecord($defs) && $defs), answer, plain_answer: dropDescriptions(answer) },
  };
}

/** Writes the lines of one file under one heading. Each comes once, however many asks show it. */
function mergeLines(excerpts: readonly [LineExcerpt, ...LineExcerpt[]]): string {
  const lines = new Map(
    excerpts.flatMap(({ range, lines: own, trimmed = own }) =>
      trimmed.map((line, index) => [range.start_line + index, line]),
    ),
  );
  const numbers = [...lines.keys()].toSorted((a, b) => a - b);
  const [{ range, encoding }] = excerpts;
  const numbered = numbers.map((number) => `${number}\t${lines.get(number)}`);
  return [writeHeading(range.path, encoding, `lines ${numbers[0]}-${numbers.at(-1)}`), ...numbered].join("\n");
}

/** Returns the task that answers several asks of one touch point. */
export function writeSharedTask(askRole: NamedRoleConfig, contract: Ask["contract"], members: readonly OpenAsk[]) {
  const excerpts = members.flatMap(({ prompt }) => prompt.excerpts);
  const byFile = Map.groupBy(
    excerpts.filter((excerpt) => excerpt.kind === "lines"),
    ({ range, encoding }) => JSON.stringify([range.path, encoding]),
  );
  const texts = new Set([
    ...[...byFile.values()].flatMap(([first, ...rest]) => (first ? mergeLines([first, ...rest]) : [])),
    ...excerpts.flatMap((excerpt) => (excerpt.kind === "lines" ? [] : writeExcerpt(excerpt))),
  ]);
  const hints = new Set(members.flatMap(({ ask }) => ask.hints ?? []));
  const input = Object.fromEntries(members.map(({ ask }, index) => [nameMember(ask, index), ask.input ?? null]));
  return {
    goal: writeGoal(`${contract.instructions.trim()}\n${HOW_TO_ANSWER}`, [...texts], [...hints]),
    input,
    role: fitAskRole(askRole, shareSchema(contract.answer, Object.keys(input)), excerpts),
  };
}

/** Returns one ask's part of the answer of the task that it shared. */
export function pickAnswer(answer: unknown, shared: { readonly key: string } | undefined): unknown {
  return shared && isRecord(answer) ? answer[shared.key] : answer;
}
