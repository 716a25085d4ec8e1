import { call } from "@ancalagon/testing";

/** A traversal that asks `word` about each file in src/, then runs `rest`. */
export const program = (rest = "return words;") => `import { defineTraversal, Evidence } from "@ancalagon/traversal";
import * as v from "valibot";
export default defineTraversal({
  input: v.object({}),
  answer: v.array(v.string()),
  touchpoints: {
    word: {
      input: v.object({ path: v.string() }),
      answer: v.object({ word: v.string(), evidence: v.optional(Evidence) }),
      instructions: "Give a word.",
      show: ({ path }) => [{ path, end_line: 1 }],
    },
    joined: { input: v.array(v.string()), answer: v.string(), instructions: "Join them." },
  },
  async walk(_, { files, ask, askAll }) {
    const replies = await askAll("word", (await files("src")).map((path) => ({ path })));
    const words = replies.map((reply) => (reply.kind === "answered" ? reply.answer.word : reply.reason));
    ${rest}
  },
});`;

const SHARED = `model.name = "scripted"
spawner.name = "inProcessSpawner"
[roles.asked]
profile = "Answering"
tools = ["read_file", "list_dir", "ripgrep", "need_input"]
budget = { turns = 2 }
[traversal]
role = "asked"
`;

/** A project whose root is a hand-written traversal. `traversal` is more of that table. */
export const written = (source = program(), traversal = "") => ({
  "walk.ts": source,
  "ancalagon.toml": `${SHARED}${traversal}
[roles.root]
profile = "Deterministic"
run = { module = "./walk.ts", name = "default" }`,
});

/** A project whose root may write one. */
export const generated = (traversal = "") => ({
  "ancalagon.toml": `run.goal = "LEAD"\n${SHARED}${traversal}
[roles.root]
profile = "Answering"
tools = ["check_traversal", "run_traversal", "collect_task"]`,
});

export const word = (text, more = {}) => call("submit_answer", { word: text, ...more });

/** The file that an ask is about. */
export const fileOf = ({ messages }) => /"path": "src\/(\w+)"/.exec(messages[0].text)?.[1];
