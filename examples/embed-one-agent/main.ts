import { mkdtempSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { citedFilesExist, sessionFor } from "@ancalagon/session";
import * as v from "valibot";

const Contradiction = v.object({
  odd_one_out: v.pipe(v.string(), v.description("The path of the note that contradicts the others")),
  reason: v.string(),
  files: v.pipe(v.array(v.string()), v.description("The notes that show it")),
});

const name = process.env.ANCALAGON_MODEL;
if (!name) console.log("No model is configured, so this uses recorded, model-written replies.");

const dir = mkdtempSync(join(tmpdir(), "one-agent-"));
const outcome = await sessionFor({
  role: {
    profile: "Answering",
    behaviour: "You compare notes on a system. Read all of them before you judge.",
    answer: Contradiction,
    tools: ["list_dir", "read_file"],
    budget: { turns: 6, tool_calls: 10 },
    before: { submit_answer: [citedFilesExist] },
  },
  goal: "Which of the notes contradicts the others?",
  model: name ? { name } : { name: "model-written", recording: "recording" },
  readRoots: ["notes"],
  dir,
}).run();

if (outcome.kind === "completed" || outcome.kind === "exhausted") {
  console.log(`${outcome.value.odd_one_out}: ${outcome.value.reason}`);
} else {
  console.error(`${outcome.kind}: ${outcome.summary}`);
  process.exitCode = 1;
}
console.log(`${dir} holds ${readdirSync(dir).join(", ")}`);
