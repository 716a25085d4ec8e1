import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { DISK, guardWrites } from "@ancalagon/fs";
import { call, scriptedModel } from "@ancalagon/testing";
import * as v from "valibot";
import { expect, onTestFinished } from "vitest";
import { defineTool, sessionFor } from "../src/index.ts";

export const submit = (text = "done") => call("submit_answer", { text });
export const tool = (name, run, effect?) =>
  defineTool({ name, description: name, input: v.looseObject({}), effect, run });
export const look = tool("look", () => "seen", "none");

/** One task in a folder of its own. Each `run` is a new session, as after a restart. */
export function newTask(role, script, options = {}) {
  const home = mkdtempSync(`${tmpdir()}/session-`);
  onTestFinished(() => rmSync(home, { recursive: true }));
  const [dir, model] = [`${home}/task`, scriptedModel(script)];
  const given = {
    role: { profile: "Answering", ...role },
    goal: "Find out.",
    model,
    dir,
    readRoots: [home],
    ...options,
  };
  const session = (more = {}) => sessionFor({ ...given, ...more });
  const lines = (file) =>
    readFileSync(`${dir}/${file}.jsonl`, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  return {
    home,
    dir,
    session,
    lines,
    requests: model.requests,
    run: (more = {}) => session(more).run(),
    results: () => lines("transcript").flatMap(({ role: from, blocks }) => (from === "tool" ? blocks[0].text : [])),
  };
}

/** A disk that, like a killed process, writes nothing from the first write for which `isDead` holds. */
function dyingDisk(isDead) {
  let dead = false;
  return guardWrites(DISK, (path) => {
    if ((dead ||= isDead(path))) throw new Error("killed");
  });
}

export const runUntilKilled = (task, isDead) => expect(task.run({ fs: dyingDisk(isDead) })).rejects.toThrow("killed");
