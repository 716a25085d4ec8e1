import type { ModelSettings } from "@ancalagon/contracts";
import { chooseInvestigator } from "@ancalagon/runtime";

/** This file lies beside the config, so that editors complete its keys with no network. */
export const SCHEMA_FILE = "ancalagon.schema.json";

const ADDRESS_HINTS = `# base_url = "http://127.0.0.1:8080/v1"   # default: OPENAI_BASE_URL, then OpenAI
# api_key_env = "MY_SERVER_KEY"           # that server's key, if it needs one`;

const NO_SANDBOX = `# This machine has no sandbox, so the agent cannot write traversals. Where there is one, \`ancalagon init\` adds them.`;

const TOOLS_IN_A_LINE = 6;

type BuiltInRole = Omit<ReturnType<typeof chooseInvestigator>["roles"]["investigator"], "answer">;

function formatRole(name: string, role: BuiltInRole, ...more: readonly string[]): string {
  const { profile, behaviour, tools, budget, before } = role;
  const rows = Map.groupBy(tools, (_, index) => Math.floor(index / TOOLS_IN_A_LINE));
  const lines = [...rows.values()].map((row) => row.map((tool) => `"${tool}"`).join(", "));
  const gates = before.submit_answer.map((gate) => `  { module = "${gate.module}", name = "${gate.name}" },`);
  return [
    `[roles.${name}]`,
    `profile = "${profile}"`,
    `behaviour = """\n${behaviour}\n"""`,
    ...more,
    `tools = [${lines.length > 1 ? `\n${lines.map((line) => `  ${line},\n`).join("")}` : lines.join("")}]`,
    `budget = { turns = ${budget.turns}, tool_calls = ${budget.tool_calls} }`,
    "# Code, not the model, decides whether an answer stands: each quote must be in its file.",
    `before.submit_answer = [\n${gates.join("\n")}\n]`,
  ].join("\n");
}

/** Returns the config that `init` writes. It is the built-in investigator's, with a contract of its own and a way to save a result. */
export function makeStarterConfig(model: ModelSettings): string {
  const lines = Object.entries(model).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  const { roles } = chooseInvestigator();
  const investigator = { ...roles.investigator, tools: [...roles.investigator.tools, "copy_file"] };
  const traversals =
    "reader" in roles
      ? `[traversal]
role = "reader"        # each ask of a traversal runs as this
approve_large = true   # a large one shows its forecast, and waits for you

${formatRole("reader", roles.reader)}`
      : NO_SANDBOX;
  return `#:schema ./${SCHEMA_FILE}
# Paths start at this file's folder. \`ancalagon check\` lists any faults.

[workspace]
read_roots = ["."]   # what agents may read
write_roots = []     # and what they may write: with ["results"], copy_file can save a result there

[model]
${[...lines, ...(model.base_url === undefined ? [ADDRESS_HINTS] : [])].join("\n")}

[run]
role = "investigator"
goal = "What is in this folder, and what is it for?"

${formatRole("investigator", investigator, 'answer = { module = "./contracts.ts", name = "Report" }')}

${traversals}
`;
}

/** The contracts file that `init` writes. */
export const STARTER_CONTRACTS = `// This file needs no build step, and no node_modules beside it.
import { Evidence } from "@ancalagon/contracts";
import * as v from "valibot";

/** Evidence is a file, a range of its lines and a quote. \`ancalagon audit\` samples such records. */
const Claim = v.object({
  claim: v.pipe(v.string(), v.description("One thing that you found, in a sentence")),
  evidence: v.pipe(v.array(Evidence), v.minLength(1)),
});

/** The shape of the answer. The model is shown it, and an answer that does not fit is refused. */
export const Report = v.object({
  summary: v.pipe(v.string(), v.description("Your answer, in a few sentences")),
  findings: v.array(Claim),
});
`;
