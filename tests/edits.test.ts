import { forkRun, replayRun } from "@ancalagon/rerun";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { gate, project } from "./support/cli.ts";
import { quickProject } from "./support/in-process.ts";
import { answer, delegate, tree } from "./support/tree.ts";

const append = (path, value) => call("edit_json", { path, op: "append", pointer: "/rules", value });

test("agents that edit one file at once lose none of each other's edits", async () => {
  const ids = ["a", "b", "c"];
  const itemsOf = (id) => Array.from({ length: 30 }, (_, index) => id + index);
  const together = gate();
  let arrived = 0;
  const job = (id) => async () => {
    if (++arrived === ids.length) together.open();
    await together.opened;
    return [...itemsOf(id).map((item) => append("out/rules.json", item)), answer("done")];
  };
  const p = await project(
    { "ancalagon.toml": `workspace.write_roots = ["out"]\n${tree({ helperTools: '"edit_json"' })}` },
    {
      LEAD: [
        [...ids.map(delegate), call("idle", { until: "all" })],
        [call("collect_task"), answer("done")],
      ],
      ...Object.fromEntries(ids.map((id) => [`job ${id}`, [job(id)]])),
    },
  );
  expect((await p.run()).code).toBe(0);
  expect(new Set(JSON.parse(p.read("out/rules.json")).rules)).toEqual(new Set(ids.flatMap(itemsOf)));
});

test("an answer that was built across calls replays, and forks from any message to the same answer", async () => {
  const path = ".task/answer.json";
  const p = await quickProject(
    {
      "ancalagon.toml": `model.name = "scripted"\nrun.goal = "Build."
[roles.builder]\nprofile = "AnsweringAsFile"\ntools = ["edit_json"]`,
    },
    [
      call("edit_json", { path, op: "set", pointer: "/text", value: "Two rules." }),
      append(path, "first"),
      append(path, "second"),
      call("submit_answer_as_file", { status: "complete", summary: "Built.", path }),
    ],
  );
  expect((await p.go()).outcome.kind).toBe("completed");
  expect((await replayRun(p.host, { runDir: p.path("run") })).differences).toEqual([]);
  for (const { seq } of p.transcript()) {
    await forkRun(p.host, { from: p.path("run"), at: seq, runDir: p.path(`at-${seq}`) });
    await p.go(`at-${seq}`);
    expect([seq, JSON.parse(p.read(`at-${seq}/tasks/root/answer.json`)).rules]).toEqual([seq, ["first", "second"]]);
  }
});

test("an edit that was made is reported as made, though the bus then fails", async () => {
  const files = { "ancalagon.toml": `workspace.write_roots = ["out"]\n${tree({ leadTools: '"append_file"' })}` };
  const p = await quickProject(files, [call("append_file", { path: "out/log", content: "once" }), answer("done")]);
  const { openBus } = p.host;
  p.host.openBus = (...args) => {
    const bus = openBus(...args);
    const lost = () => Promise.reject(new Error("The connection was lost."));
    return { ...bus, whileUnchanged: (task, write) => bus.whileUnchanged(task, write).then(lost) };
  };
  await p.go();
  expect([p.results()[0], p.read("out/log")]).toEqual(["Added 4 bytes to out/log", "once"]);
});
