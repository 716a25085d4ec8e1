import { expect, test } from "vitest";
import { project } from "./support/cli.ts";
import { answer } from "./support/tree.ts";

/** A function that delegates once, and then does `loop`, awaiting nothing but the harness. */
function looping(loop, limits = "") {
  return {
    "ancalagon.toml": `model.name = "scripted"
spawner.name = "inProcessSpawner"
run = { role = "lead", goal = "LEAD" }
${limits}
[roles.lead]
profile = "Deterministic"
run = { module = "./lead.ts", name = "lead" }
tools = ["delegate_helper"]
[roles.helper]
profile = "Answering"
`,
    "lead.ts": `import { defineRun } from "@ancalagon/profiles";
import * as v from "valibot";
export const lead = defineRun({
  input: v.object({ text: v.string() }),
  answer: v.number(),
  async run(_, ctx) {
    await ctx.delegate("helper", { task_id: "a", goal: "job a" });
    ${loop}
    return (await ctx.collect()).length;
  },
});`,
  };
}

test("in-process, a function that polls its child does not keep it from running", async () => {
  const p = await project(looping('while ((await ctx.children())[0].status !== "completed");'), [answer("done")]);
  expect((await p.run()).json).toMatchObject({ kind: "completed", value: 1 });
});

test("in-process, a function that polls for ever is timed out", async () => {
  const p = await project(looping("for (;;) await ctx.children();", "limits.agent_timeout_s = 0.5"), [answer("done")]);
  const { code, json } = await p.run();
  expect([code, json.kind]).toEqual([1, "timed_out"]);
});
