import type { ConfigInput } from "@ancalagon/config";
import type { NamedRoleConfig } from "@ancalagon/contracts";
import { findSandboxFault } from "@ancalagon/sandbox";

/** These are all the tools that only read. */
export const READING_TOOLS = [
  "list_dir",
  "code_stats",
  "ripgrep",
  "find_symbol",
  "find_references",
  "outline",
  "structural_search",
  "read_file",
  "query_json",
  "query_sql",
  "record_layout",
  "read_records",
  "file_type",
  "extract_strings",
  "read_bytes",
  "diff_regions",
  "git_history",
  "cite",
];

const NAME = "investigator";
const QUOTES_MATCH = { module: "@ancalagon/tools", name: "evidenceResolves" };

const investigator = {
  profile: "Answering",
  behaviour: [
    "You investigate code and data that nobody here understands yet.",
    "Search first, then read what matters. Say only what you have seen, and say so where you are unsure.",
    "Archives, programs, classes, databases and documents have views: FILE! is a folder of text to list, search, read and cite.",
    "Back each claim with evidence: a file, a range of its lines, and a quote from that range.",
    "Put a question to the person only if no file can settle it.",
  ].join("\n"),
  answer: { module: "@ancalagon/contracts", name: "Finding" },
  tools: [...READING_TOOLS, "need_input"],
  before: { submit_answer: [QUOTES_MATCH, { module: "@ancalagon/tools", name: "asksForEvidence" }] },
  budget: { turns: 40, tool_calls: 150 },
};

const WITHOUT_TRAVERSALS = {
  run: { role: NAME },
  roles: { investigator },
  traversal: undefined,
} satisfies ConfigInput;

const WITH_TRAVERSALS = {
  run: { role: NAME },
  roles: {
    investigator: {
      ...investigator,
      behaviour: `${investigator.behaviour}\nIf a question is about more items than you could read, do not sample: write a traversal, and say what it counted and what it left out.`,
      tools: [...investigator.tools, "check_traversal", "run_traversal", "collect_task"],
    },
    reader: {
      profile: "Answering",
      behaviour: "You answer one narrow question about the lines that you are shown. Do not guess.",
      tools: ["read_file", "ripgrep"],
      before: { submit_answer: [QUOTES_MATCH] },
      budget: { turns: 4, tool_calls: 4 },
    },
  },
  traversal: { role: "reader", approve_large: true },
} satisfies ConfigInput;

/**
 * Returns the config of `ask`, and of `run` where there is no file: one agent that reads the current folder and changes nothing.
 * Where there is a sandbox to run one in, it can write a traversal.
 */
export function chooseInvestigator() {
  return findSandboxFault() === undefined ? WITH_TRAVERSALS : WITHOUT_TRAVERSALS;
}

export function isInvestigatorConfig({ roles }: ConfigInput): boolean {
  return roles === WITH_TRAVERSALS.roles || roles === WITHOUT_TRAVERSALS.roles;
}

/** Returns whether the root of a run whose config had this `file`, if any, is the built-in investigator of any version. */
export function isInvestigator({ name, answer }: Pick<NamedRoleConfig, "name" | "answer">, file?: string): boolean {
  return file === undefined && name === NAME && answer?.module === investigator.answer.module;
}
