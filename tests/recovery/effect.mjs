import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import * as v from "valibot";

/** Slow on both sides of its effect, so that kills land in both places. It returns once there is no file hold-<task>. */
export const append = {
  name: "append_file",
  description: "Appends, slowly.",
  input: v.object({ path: v.string(), content: v.string() }),
  async run({ path, content }, { task, workspace }) {
    await sleep(30);
    workspace.fs.append(workspace.writable(path).real, content);
    do await sleep(30);
    while (existsSync(`hold-${task}`));
    return "Added it.";
  },
};
