import { joinText, listCalls } from "@ancalagon/contracts";
import { call, httpError } from "@ancalagon/testing";
import { describe, expect, it } from "vitest";
import { after, frames, GOAL, modelAt, raw, READ, rig, sse } from "../../../test/rig.ts";
import { priceUsage } from "../../index.ts";
import { chooseApi, locateApi } from "../../settings.ts";

const start = (answers, settings = {}) => rig(answers, { api: "messages", ...settings });
const TOOLS = [READ, { ...READ, name: "other" }];

const OPENING = {
  type: "message_start",
  message: {
    content: [],
    usage: { input_tokens: 5, output_tokens: 1, cache_read_input_tokens: 900, cache_creation_input_tokens: 95 },
  },
};
const block = (index, content_block, ...deltas) => [
  { type: "content_block_start", index, content_block },
  ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
  { type: "content_block_stop", index },
];
const ending = (stop_reason, fields = {}) => [
  { type: "message_delta", delta: { stop_reason, ...fields }, usage: { input_tokens: null, output_tokens: 40 } },
  { type: "message_stop" },
];
const use = (id) => ({ type: "tool_use", id, name: "read", input: {} });
const json = (partial_json) => ({ type: "input_json_delta", partial_json });

const STREAM = sse(
  OPENING,
  { type: "ping" },
  ...block(0, { type: "thinking", thinking: "" }, { thinking: "a" }, { thinking: "b" }, { signature: "s" }),
  ...block(1, { type: "text", text: "" }, { text: "Look" }, { text: "ing." }),
  ...block(2, { type: "redacted_thinking", data: "z" }),
  ...block(3, use("t1"), json(""), json('{"p":'), json('"a"}')),
  ...block(4, { type: "thinking", thinking: "", signature: "" }, { signature: "unshown" }),
  ...block(5, use("t2"), json("")),
  { type: "an_event_of_the_future" },
  ...ending("tool_use"),
);

describe("a stream", () => {
  it("goes back block for block, with its results in one message", async () => {
    const { ask, requests } = await start([STREAM], { cache_markers: false });
    await ask({ messages: after(await ask()) });
    expect(requests[1].body.messages.slice(1)).toEqual([
      {
        role: "assistant",
        content: [
          { type: "thinking", thinking: "ab", signature: "s" },
          { type: "text", text: "Looking." },
          { type: "redacted_thinking", data: "z" },
          { ...use("t1"), input: { p: "a" } },
          { type: "thinking", thinking: "", signature: "unshown" },
          use("t2"),
        ],
      },
      { role: "user", content: ["t1", "t2"].map((id) => ({ type: "tool_result", tool_use_id: id, content: "ok" })) },
    ]);
  });

  it("is heard as it comes, and is metered from its first and last events", async () => {
    const pieces = [];
    const { usage } = await (await start([STREAM])).ask({ onText: (text) => pieces.push(text) });
    expect(pieces).toEqual(["Look", "ing."]);
    expect(usage).toEqual({ input: 1000, output: 40, cached: 900, cache_write: 95, estimated: false });
    expect(priceUsage(usage, { input: 2e6, output: 10e6, cached: 1e6, cache_write: 3e6 })).toBe(10 + 400 + 900 + 285);
    expect(priceUsage(usage, { input: 4e6, output: 0, cached: 0 })).toBe(20 + 95 * 5);
  });

  it("that breaks off is counted by what had come", async () => {
    const half = raw(frames(OPENING, ...block(0, { type: "text", text: "" }, { text: "x".repeat(400) })));
    const lost = [];
    await (await start([half, "Whole."])).ask({ countLost: async (usage) => void lost.push(usage) });
    expect(lost).toEqual([{ input: 1000, output: 100, cached: 900, cache_write: 95, estimated: true }]);
  });

  it("that stops for a refusal fails, with the server's reason", async () => {
    const stop_details = { type: "refusal", category: "cyber", explanation: "It looks like malware." };
    const { ask } = await start([sse(OPENING, ...ending("refusal", { stop_details }))]);
    expect(await ask()).toMatchObject({
      kind: "failed",
      reason: expect.stringMatching(/content filter.*cyber: It looks/),
    });
  });

  it("that is cut off before a call's arguments loses that call", async () => {
    const { ask } = await start([
      sse(OPENING, ...block(0, use("t1"), json("{}")), ...block(1, use("t2")), ...ending("max_tokens")),
    ]);
    expect(listCalls(await ask()).map(({ id }) => id)).toEqual(["t1"]);
  });
});

describe("a request", () => {
  const listMarks = ({ body: { system, messages } }) =>
    [system, ...messages.map(({ content }) => content)].flatMap((blocks, at) =>
      blocks.at(-1).cache_control ? at : [],
    );

  it("marks the system prompt, its own end and the end of the one before, and no message of a last turn", async () => {
    const { ask, requests } = await start([[call("read"), call("other")]]);
    let messages = [GOAL];
    for (const turn of [1, 2, 3]) messages = after(await ask({ turn, tools: TOOLS, messages }), messages);
    await ask({ messages, force: "read" });
    await ask();
    expect(requests.map(listMarks)).toEqual([[0, 1], [0, 1, 3], [0, 3, 5], [0], [0]]);
  });

  it.each([
    [{}, { max_tokens: 32_000 }],
    [{ context_window: 8000 }, { max_tokens: 2000 }],
    [
      { max_output_tokens: 7, reasoning_effort: "none" },
      { max_tokens: 7, thinking: { type: "disabled" } },
    ],
    [
      { reasoning_effort: "max" },
      { max_tokens: 32_000, thinking: { type: "adaptive" }, output_config: { effort: "max" } },
    ],
  ])("with %j has %j", async (settings, fields) => {
    const { ask, requests } = await start(["Hi."], settings);
    await ask();
    const { max_tokens, thinking, output_config } = requests[0].body;
    expect({ max_tokens, thinking, output_config }).toEqual(fields);
  });

  it.each([
    [
      "max_tokens: 32000 > 8192, which is the maximum allowed number of output tokens",
      (body) => body.max_tokens > 8192,
    ],
    ['"thinking.type.disabled" is not supported for this model.', (body) => body.thinking],
  ])("is changed for a model that says: %s", async (message, isRefused) => {
    const answer = ({ body }) => (isRefused(body) ? httpError(400, { error: { message } }) : "Done.");
    expect(joinText(await (await start([answer], { reasoning_effort: "none" })).ask())).toBe("Done.");
  });

  it("goes below /v1 where the address has no version", async () => {
    const { url, requests } = await start(["Hi."]);
    for (const path of ["", "/anthropic/"]) await modelAt(url.replace("/v1", path), { api: "messages" }).ask();
    expect(requests.map((request) => request.url)).toEqual(["/v1/messages", "/anthropic/v1/messages"]);
  });

  it.each(["", "/v1/", "/v1/messages"])("to Anthropic's address, ending in %j, takes this API", (path) => {
    const url = locateApi({ name: "m", base_url: `https://api.anthropic.com${path}` }, {});
    expect([chooseApi(url), url.href]).toEqual(["messages", "https://api.anthropic.com/v1"]);
  });
});
