import { openMemoryBus } from "@ancalagon/bus";
import { Config } from "@ancalagon/config";
import { Ending, FORMAT, readJson, ROOT, runFiles, Spec, taskFiles } from "@ancalagon/contracts";
import { overlayOn, PurePath } from "@ancalagon/fs";
import { cannedServer } from "@ancalagon/llm";
import * as v from "valibot";
import { createTask } from "./create-task.ts";
import { attemptTask } from "./attempt.ts";
import type { Host } from "./host.ts";

const BASE = PurePath.of("/ancalagon-rehearsal");
const DIR = BASE.join("run");
const CAUSE = { source: "supervisor", summary: "" } as const;

const CALLS = { read_file: { path: "lines.txt" }, submit_answer: { text: "ready" } };

/**
 * Runs a made-up attempt in memory, with no file written and no socket opened, and gives its ending. V8 compiles a
 * function when it is first called, so a worker that has done this sends its first real request sooner.
 */
export async function rehearse(real: Host): Promise<Ending> {
  const host = { ...real, env: {}, fs: overlayOn(real.fs), dial: () => cannedServer(CALLS) };
  host.fs.write(BASE.join(CALLS.read_file.path), "To be read.\n");
  const roles = { understudy: { profile: "Answering", tools: ["read_file"] } };
  const config = v.parse(Config, { model: { name: "none", base_url: "http://127.0.0.1:9" }, roles });
  const brief = { role: "understudy", goal: "Get ready.", input: undefined };
  const stored = {
    format: FORMAT,
    started: "",
    base: { path: "..", digest: "" },
    config,
    brief,
    modules: {},
    changes: [],
  };
  const bus = openMemoryBus();
  try {
    await bus.migrate();
    const run = { host, dir: DIR, stored, bus };
    const spec = v.parse(Spec, { ...brief, role: { name: brief.role, ...roles.understudy } });
    await createTask(run, { name: ROOT, parent: undefined, awaited: true }, spec, CAUSE);
    await bus.claim(1);
    await bus.record(1, "running", CAUSE);
    await attemptTask(run, ROOT, 1);
    return readJson(host.fs, taskFiles(runFiles(DIR).task(ROOT)).outcome(1), Ending);
  } finally {
    await bus.close();
  }
}
