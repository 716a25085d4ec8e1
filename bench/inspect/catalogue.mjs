import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FILES = 250;
const LINES = 200;

const WALK = `import { Evidence } from "@ancalagon/contracts";
import { defineRun } from "@ancalagon/profiles";
import * as v from "valibot";
const Rule = v.object({ id: v.string(), module: v.string(), rule: v.string(), limit: v.number(), evidence: v.array(Evidence) });
const Call = v.object({ from: v.string(), to: v.string(), kind: v.string() });
export const catalogue = defineRun({
  input: v.object({ rules: v.array(Rule), calls: v.array(Call) }),
  answer: v.object({ rules: v.array(Rule), calls: v.array(Call) }),
  run: (input) => input,
});`;

const CONFIG = `run = { goal = "Catalogue the rules and the calls.", input_file = "input.json" }
model = { name = "unused", base_url = "http://127.0.0.1:9/v1" }
[roles.root]
profile = "Deterministic"
run = { module = "./catalogue.ts", name = "catalogue" }`;

const makeLine = (line) =>
  `  if (account.balance > ${line * 25} && !account.closed) return charge("fee-${line}", rate);`;

/** Writes a project whose answer has `records` rules, each with a citation, and `edges` calls among `nodes` modules. */
export function writeCatalogue(dir, { records, nodes, edges }) {
  mkdirSync(join(dir, "src"), { recursive: true });
  const source = Array.from({ length: LINES }, (_, index) => makeLine(index + 1)).join("\n");
  for (let file = 0; file < FILES; file++) writeFileSync(join(dir, `src/${file}.js`), source);

  let seed = 1;
  const pick = (count) => (seed = (seed * 48_271) % 2_147_483_647) % count;
  const rules = Array.from({ length: records }, (_, index) => {
    const line = 1 + pick(LINES);
    const evidence = [
      { path: `src/${index % FILES}.js`, start_line: line, end_line: line, quote: makeLine(line).trim() },
    ];
    const rule = `An open account whose \`balance\` is above ${line * 25} is charged **fee ${line}** at the day's rate.`;
    return { id: `R${index + 1}`, module: `module${pick(nodes)}`, rule, limit: line * 25, evidence };
  });
  // The first calls join every module to an earlier one. The rest are random, so the graph has cycles.
  const calls = Array.from({ length: edges }, (_, index) => {
    const [from, to] = index < nodes - 1 ? [pick(index + 1), index + 1] : [pick(nodes), pick(nodes)];
    return { from: `module${from}`, to: `module${to}`, kind: "call" };
  });
  writeFileSync(join(dir, "input.json"), JSON.stringify({ rules, calls }));
  writeFileSync(join(dir, "catalogue.ts"), WALK);
  writeFileSync(join(dir, "ancalagon.toml"), CONFIG);
}
