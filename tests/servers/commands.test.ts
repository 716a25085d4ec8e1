import { call } from "@ancalagon/testing";
import { expect, inject, it } from "vitest";
import { project } from "../support/cli.ts";

const CONFIG = `
[model]
name = "scripted"

[run]
role = "root"
goal = "Lead."

[roles.root]
profile = "Answering"
tools = ["delegate_child", "collect_task", "need_input"]

[roles.child]
profile = "Answering"
tools = ["read_file"]
`;
const BUS = '[bus]\nurl_env = "BUS_URL"\n';

const SCRIPT = {
  Lead: [
    call("delegate_child", { task_id: "a", goal: "Read." }),
    call("idle", { until: "all" }),
    call("collect_task", {}),
    call("need_input", { question: "Enough?" }),
    call("submit_answer", { text: "done" }),
  ],
  Read: [call("read_file", { path: "a.txt" }), call("submit_answer", { text: "read" })],
};

async function projectOn(bus, script = SCRIPT) {
  const made = await project({ "ancalagon.toml": CONFIG + bus, "a.txt": "A\n" }, script);
  made.env.BUS_URL = inject("postgres");
  return made;
}

it("runs with no SQLite bus", async () => {
  const p = await projectOn(BUS);
  expect((await p.run()).code).toBe(3);
  expect((await p.on("answer", "--task", "root", "--answer", "Yes.")).code).toBe(0);
  expect((await p.run()).json.value).toEqual({ text: "done" });
  expect((await p.on("status", "--json")).json.tasks).toHaveLength(2);
  expect(p.exists("run/bus.db")).toBe(false);
});
