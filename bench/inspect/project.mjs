import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { call } from "../../packages/testing/dist/index.js";

/** Each task reads this many lines, about 2 KB, from one of this many files. */
const [LINES, FILES] = [40, 250];

const lineOf = (number) => `  if (state.step < ${number} && !done) return next("${number}");`;

const LEAD = `import { Finding, FreeText } from "@ancalagon/contracts";
import { defineRun } from "@ancalagon/profiles";
export const lead = defineRun({ input: FreeText, answer: Finding, async run({ text }, ctx) {
  const begun = (await ctx.children()).length;
  for (let n = begun; n < Number(text) - 1; n++) await ctx.delegate("reader", { task_id: "t" + n, goal: String(n) });
  await ctx.idle();
  return { text: "Each is cited.", evidence: (await ctx.collect()).flatMap(({ value }) => value.evidence) };
} });`;

const config = (tasks, url) => `run = { role = "lead", goal = "${tasks}" }
spawner.name = "inProcessSpawner"
model = { name = "scripted", base_url = "${url}", price = { input = 1, output = 4 } }
limits = { max_model_calls = 1_000_000, max_total_tokens = 1_000_000_000, max_concurrent_agents = 16 }
[roles.lead]
profile = "Deterministic"
run = { module = "./lead.ts", name = "lead" }
tools = ["delegate_reader"]
[roles.reader]
profile = "Answering"
answer = { module = "@ancalagon/contracts", name = "Finding" }
tools = ["read_file"]`;

/** Writes a project whose run has `tasks` tasks, and whose answer has a citation from each child. */
export function writeProject(dir, tasks, url) {
  mkdirSync(join(dir, "src"), { recursive: true });
  const source = Array.from({ length: LINES * 20 }, (_, index) => lineOf(index + 1)).join("\n");
  for (let file = 0; file < FILES; file++) writeFileSync(join(dir, `src/${file}.js`), source);
  writeFileSync(join(dir, "lead.ts"), LEAD);
  writeFileSync(join(dir, "ancalagon.toml"), config(tasks, url));
}

/** A child reads its own lines, then cites the first. */
export function script({ messages, turn }) {
  const number = Number.parseInt(messages[0].text);
  const [path, start_line] = [`src/${number % FILES}.js`, 1 + LINES * (Math.floor(number / FILES) % 20)];
  if (turn === 1) return call("read_file", { path, start_line, line_count: LINES });
  const evidence = [{ path, start_line, end_line: start_line, quote: lineOf(start_line).trim() }];
  return call("submit_answer", { text: `Part ${number} goes to the next step.`, evidence });
}
