import { expect, test } from "vitest";
import { project, until } from "../support/cli.ts";
import { tree } from "../support/tree.ts";

const START = `data: ${JSON.stringify({ choices: [{ delta: { content: "Let me" } }] })}\n\n`;

const SLOW_REPLIES = {
  "has not begun": () => new Promise(() => undefined),
  "has begun": () => ({
    write: (response) => response.writeHead(200, { "content-type": "text/event-stream" }).write(START),
  }),
};
const STOPS = {
  pause: (p) => p.on("pause"),
  cancel: (p) => p.on("cancel", "--task", "root"),
  SIGKILL: (p) => process.kill(JSON.parse(p.task("root").handle).pid, "SIGKILL"),
  "Ctrl-C": (_, run) => run.child.kill("SIGINT"),
};

test.for(Object.keys(STOPS).flatMap((stop) => Object.keys(SLOW_REPLIES).map((reply) => [stop, reply])))(
  "%s during a reply that %s leaves no model call open",
  async ([stop, reply]) => {
    const p = await project({ "ancalagon.toml": tree() }, SLOW_REPLIES[reply]);
    const run = p.startRun();
    await until(() => p.server.requests.length > 0);
    await STOPS[stop](p, run);
    await run.ended;
    expect(p.query("select status, ended from model_calls")).toEqual([{ status: "failed", ended: expect.any(String) }]);
  },
);

test("an attempt that times out leaves no model call open", async () => {
  const p = await project({ "ancalagon.toml": tree({ limits: "agent_timeout_s = 1.5" }) }, SLOW_REPLIES["has begun"]);
  await p.startRun().ended;
  expect(p.task("root").status).toBe("timed_out");
  expect(p.query("select * from model_calls where status = 'open'")).toEqual([]);
});
