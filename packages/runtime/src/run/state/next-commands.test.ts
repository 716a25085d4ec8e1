import { PurePath } from "@ancalagon/fs";
import { expect, test } from "vitest";
import { listNextCommands } from "./next-commands.ts";

/** Returns the commands for a task whose last attempt left `outcome`, without the words that all of them share. */
function listCommands({ outcome = {}, isSupervised = false, ...task }) {
  const files = { outcome: () => ({ exists: () => true, read: () => outcome }) };
  const run = {
    project: { base: PurePath.of("."), file: "a.toml" },
    folder: { dir: PurePath.of("r"), task: () => files },
  };
  return listNextCommands(run, { name: "t", ...task }, isSupervised).map((command) =>
    command.replaceAll(/^ancalagon | --run-dir r/g, ""),
  );
}

test.for([
  [{ status: "needs_input" }, ["answer --task t --answer 'your answer'"]],
  [{ status: "idling" }, ["note --task t --text 'what to do next'"]],
  [{ status: "failed", name: "root" }, ["retry --task root"]],
  [{ status: "crashed" }, ["retry --task t"]],
  [{ status: "crashed", name: "root" }, ["run"]],
  [{ status: "timed_out", name: "root", isSupervised: true }, ["retry --task root"]],
  [{ status: "paused", outcome: { cause: "model" } }, ["run"]],
  [{ status: "paused", outcome: { cause: "limit" } }, ["run --config a.toml"]],
  [{ status: "paused", isSupervised: true }, ["resume"]],
  [{ status: "paused", held: true }, ["resume --task t"]],
  [
    { status: "blocked", outcome: { call: { why: "approval" } } },
    ["approve --task t", "deny --task t --reason 'why not'"],
  ],
  [
    { status: "blocked", outcome: { call: { why: "unknown_effect" } } },
    ["resolve --task t --happened", "resolve --task t --not-happened"],
  ],
  [{ status: "running" }, []],
  [{ status: "completed" }, []],
])("a task like %j is moved by %j", ([task, commands]) => {
  expect(listCommands(task)).toEqual(commands);
});
