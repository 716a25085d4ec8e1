import { describe, expect, it } from "vitest";
import { call, fakeClock, httpError, scriptedModel, scriptedServer } from "./index.ts";

describe("scriptedModel", () => {
  const request = (task, turn, signal = new AbortController().signal) => ({
    task,
    turn,
    system: "",
    messages: [],
    tools: [],
    signal,
  });

  it("answers by task and turn, and fails past the script's end", async () => {
    const model = scriptedModel({ root: ["One.", async ({ turn }) => call("f", { turn })] });
    expect((await model.complete(request("root", 2))).blocks).toMatchObject([{ name: "f", arguments: '{"turn":2}' }]);
    expect(await model.complete(request("kid", 1))).toMatchObject({
      kind: "failed",
      reason: expect.stringContaining("kid"),
    });
    expect(model.requests).toHaveLength(2);
  });

  it("rejects when aborted while a step holds back", async () => {
    const controller = new AbortController();
    const reply = scriptedModel(() => new Promise(() => {})).complete(request("root", 1, controller.signal));
    controller.abort(new Error("Stopped"));
    await expect(reply).rejects.toThrow("Stopped");
  });
});

describe("scriptedServer", () => {
  const post = (server, messages) =>
    fetch(`${server.url}/chat/completions`, { method: "POST", body: JSON.stringify({ messages }) });
  const user = (content) => ({ role: "user", content });

  it("picks the longest key in the goal, and does not count the bridge as a reply", async () => {
    await using server = await scriptedServer({ look: ["a", "b"], "look hard": ["c", "d"] });
    const history = [
      { role: "assistant", tool_calls: [{}] },
      { role: "tool", content: "ok" },
      { role: "assistant", content: "Noted." },
    ];
    const response = await post(server, [user("Please look hard."), ...history, user("More.")]);
    expect((await response.json()).choices[0].message.content).toBe("d");
  });

  it("answers with a scripted error, and with a 400 past the script's end", async () => {
    await using server = await scriptedServer({ busy: [httpError(429, "", { "retry-after": "1" })] });
    expect((await post(server, [user("busy")])).headers.get("retry-after")).toBe("1");
    expect((await post(server, [user("other")])).status).toBe(400);
  });
});

it("fakeClock wakes sleepers in order as it is advanced, or when they abort", async () => {
  const clock = fakeClock(0);
  const controller = new AbortController();
  const woken = [];
  const sleeps = [20, 10, 99].map((ms) => clock.sleep(ms, controller.signal).then(() => woken.push(ms)));
  clock.advance(20);
  await sleeps[0];
  expect([clock.now(), woken]).toEqual([20, [10, 20]]);
  controller.abort();
  await sleeps[2];
  expect(woken).toEqual([10, 20, 99]);
});
